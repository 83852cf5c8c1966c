import { ZhubiError } from '../core/errors.ts';
import { getLineColumns } from '../core/line-column.ts';

/** The maximum depth of nested arrays, objects, block quotes and lists. */
export const MAX_NESTING_DEPTH = 200;
export const NESTING_LIMIT_MESSAGE = `the nesting depth exceeds the limit of ${MAX_NESTING_DEPTH}`;

export function createSyntaxError(syntaxName: string, source: string, offset: number, cause: string): ZhubiError {
  const [{ line, column }] = getLineColumns(source, [{ start: offset, end: offset }]);
  return new ZhubiError('input', `Could not parse ${syntaxName} at line ${line}, column ${column}: ${cause}.`);
}
