import { parse, printParseErrorCode, type ParseError } from 'jsonc-parser';
import * as v from 'valibot';
import { getLineColumns } from '../core/line-column.ts';
import { readText } from './read-text.ts';

/** Reads a JSON file that may have comments and trailing commas, and validates it against `schema`. */
export async function readJsonFile<Schema extends v.GenericSchema>(
  file: string,
  schema: Schema,
): Promise<v.InferOutput<Schema>> {
  const { text } = await readText(file);
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true });
  if (errors.length > 0) {
    const [{ error, offset }] = errors;
    const [{ line, column }] = getLineColumns(text, [{ start: offset, end: offset }]);
    throw new Error(`${file}:${line}:${column}: invalid JSON (${printParseErrorCode(error)}).`);
  }
  const result = v.safeParse(schema, value);
  if (result.success) return result.output;
  const [issue] = result.issues;
  throw new Error(`${file}: "${v.getDotPath(issue) ?? '.'}" is invalid. ${issue.message}.`);
}
