// The encoding and line endings of an opened file, which a textarea does not preserve.
import type { Decoded } from '../../formats/decode.ts';
import { LINE_END } from '../../core/line-column.ts';
import { strings } from '../language/language.ts';

/** Part of the stored draft format. */
export interface FileFormat {
  /** A name from the WHATWG Encoding Standard, in lower case. */
  encoding: string;
  hasByteOrderMark: boolean;
  /** A single element if the file is consistent, else one for each line break. */
  lineEndings: string[];
}

export const DEFAULT_FILE_FORMAT: FileFormat = { encoding: 'utf-8', hasByteOrderMark: false, lineEndings: ['\n'] };

const BYTE_ORDER_MARK = '\uFEFF';

async function encodeText(text: string, encoding: string): Promise<Uint8Array<ArrayBuffer>> {
  // UTF-8 needs no further script, so it can be saved when nothing can be fetched.
  if (encoding === 'utf-8') return new TextEncoder().encode(text);
  const { encodeLegacy } = await import('./legacy-encoders.ts');
  return encodeLegacy(text, encoding);
}

const decodeVerbatim = (bytes: Uint8Array, encoding: string): string =>
  new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes);

/** GBK and its superset GB18030 share a decoder. Only GB18030 has four-byte sequences, whose second byte is a digit. */
function detectGbVariant(bytes: Uint8Array): string {
  for (let index = 0; index < bytes.length; index += bytes[index] > 0x80 ? 2 : 1) {
    if (bytes[index] > 0x80 && bytes[index + 1] < 0x40) return 'gb18030';
  }
  return 'gbk';
}

export function detectFileFormat(bytes: Uint8Array, { text, encoding }: Decoded): FileFormat {
  const lineEndings = text.match(new RegExp(LINE_END, 'g')) ?? DEFAULT_FILE_FORMAT.lineEndings;
  return {
    encoding: ['gbk', 'gb18030'].includes(encoding) ? detectGbVariant(bytes) : encoding,
    hasByteOrderMark: decodeVerbatim(bytes, encoding) === BYTE_ORDER_MARK + text,
    lineEndings: new Set(lineEndings).size === 1 ? [lineEndings[0]] : [...lineEndings],
  };
}

/** Restores each line's own ending if the line count is unchanged, and else uses the most frequent one. */
function restoreLineEndings(text: string, lineEndings: readonly string[]): string {
  const lines = text.split('\n');
  if (lines.length === lineEndings.length + 1) return lines.map((line, i) => line + (lineEndings[i] ?? '')).join('');
  const [mostFrequent] = [...Map.groupBy(lineEndings, (ending) => ending).values()].sort((a, b) => b.length - a.length);
  return lines.join(mostFrequent[0]);
}

/** `text` has LF line endings. Rejects, with a message for the user, if the encoding lacks one of its characters. */
export async function encodeFile(text: string, format: FileFormat): Promise<Uint8Array<ArrayBuffer>> {
  const { encoding, hasByteOrderMark, lineEndings } = format;
  const contents = (hasByteOrderMark ? BYTE_ORDER_MARK : '') + restoreLineEndings(text, lineEndings).toWellFormed();
  const bytes = await encodeText(contents, encoding);
  const decoded = decodeVerbatim(bytes, encoding);
  if (decoded === contents) return bytes;
  const decodedCharacters = [...decoded];
  const missing = [...contents].find((character, index) => character !== decodedCharacters[index]);
  throw new Error(strings.files.unencodable(missing ?? ''));
}

/** The label beside the file name, such as `GBK · CRLF`. The default encoding and line ending are omitted. */
export function describeFileFormat({ encoding, lineEndings }: FileFormat): string {
  const names = [...new Set(lineEndings)].map((ending) => ending.replace('\r', 'CR').replace('\n', 'LF'));
  return [encoding.toUpperCase(), names.join('/')].filter((label) => !['UTF-8', 'LF'].includes(label)).join(' · ');
}
