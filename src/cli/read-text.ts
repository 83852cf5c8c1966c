import { createReadStream, readFileSync, statSync } from 'node:fs';
import { MAX_FILE_BYTES, MAX_TEXT_LENGTH_LABEL } from '../core/limits.ts';
import { getErrorMessage } from '../core/errors.ts';
import { decodeFile, type Decoded, type DecodeFailure } from '../formats/decode.ts';

export const STANDARD_INPUT = '-';

export interface TextFile extends Decoded {
  bytes: Buffer;
}

let isStandardInputConsumed = false;

function openStream(file: string): AsyncIterable<Buffer> {
  if (file !== STANDARD_INPUT) return createReadStream(file);
  // A second read would return nothing, which is a text without errors.
  if (isStandardInputConsumed) throw new Error('standard input is given for two inputs');
  isStandardInputConsumed = true;
  return process.stdin;
}

/** Resolves with undefined if there are more than `maxByteCount` bytes. An oversized regular file is not read. */
async function readUpTo(file: string, maxByteCount: number): Promise<Buffer | undefined> {
  const stats = file === STANDARD_INPUT ? undefined : statSync(file);
  // For a small file, a synchronous read is many times faster than a stream.
  if (stats?.isFile()) return stats.size > maxByteCount ? undefined : readFileSync(file);
  const chunks: Buffer[] = [];
  let byteCount = 0;
  for await (const chunk of openStream(file)) {
    chunks.push(chunk);
    if ((byteCount += chunk.length) > maxByteCount) return undefined;
  }
  return Buffer.concat(chunks);
}

export async function readBytes(file: string): Promise<Buffer> {
  const bytes = await readUpTo(file, MAX_FILE_BYTES).catch((cause: unknown) => {
    throw new Error(`Could not read ${file} (${getErrorMessage(cause)}).`, { cause });
  });
  if (!bytes)
    throw new Error(`${file} is too large: the limit is ${MAX_TEXT_LENGTH_LABEL} characters. Check it in parts.`);
  return bytes;
}

function describeDecodeFailure({ format, candidates }: DecodeFailure, encoding?: string): string {
  if (format === 'docx') return 'is a .docx file. Pass it as a file whose name ends in .docx.';
  if (format) return `is a .${format} file, not plain text. Save its text as .txt or .md.`;
  if (candidates.length === 0) return 'is a binary file, or text with a corrupt or mixed encoding.';
  const advice = `Pass --encoding with one of: ${candidates.map((candidate) => candidate.encoding).join(', ')}.`;
  return encoding ? `is not text in the encoding ${encoding}. ${advice}` : `has an unclear encoding. ${advice}`;
}

export async function decodeText(file: string, bytes: Buffer, encoding?: string): Promise<TextFile> {
  const decoded = await decodeFile(bytes, encoding);
  if ('candidates' in decoded) throw new Error(`${file} ${describeDecodeFailure(decoded, encoding)}`);
  return { ...decoded, bytes };
}

export const readText = async (file: string, encoding?: string): Promise<TextFile> =>
  decodeText(file, await readBytes(file), encoding);
