import { extname } from 'node:path';
import type { FormatName } from '../core/format.ts';
import { FORMAT_BY_EXTENSION } from '../formats/extensions.ts';

/** `text` is a file without a format, in which closed code spans and fences are not checked. */
export type FileKind = FormatName | 'text' | 'word';

const KINDS_BY_EXTENSION = new Map<string, FileKind>([
  ...Array.from(FORMAT_BY_EXTENSION, ([extension, format]) => [extension, format ?? 'text'] as const),
  ['docx', 'word'],
]);

export const KNOWN_EXTENSIONS = [...KINDS_BY_EXTENSION.keys()];

export const getFileKind = (path: string): FileKind | undefined =>
  KINDS_BY_EXTENSION.get(extname(path).slice(1).toLowerCase());

/** A Han character, or an escape sequence that may be one. */
const POSSIBLE_HAN = /\p{sc=Han}|\\[uU][\da-fA-F]{4}|&#/u;

/**
 * The format of `file` by its extension. A text without Chinese has no findings, so it is not parsed: an invalid one,
 * such as a YAML template, does not fail the run.
 */
export function detectFormat(file: string, text: string): FormatName | undefined {
  const kind = getFileKind(file);
  return kind === 'text' || kind === 'word' || !POSSIBLE_HAN.test(text) ? undefined : kind;
}
