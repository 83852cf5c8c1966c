import iconv from 'iconv-lite';
import type { Replacement } from '../core/span.ts';
import type { TextFile } from './read-text.ts';

/** Returns a function from ascending text offsets to byte offsets. Re-encoding the text could give other bytes. */
function createByteLocator({ bytes, encoding }: TextFile): (offset: number) => number {
  const decoder = new TextDecoder(encoding);
  let [byteOffset, textOffset] = [0, 0];
  return (offset) => {
    while (textOffset < offset && byteOffset < bytes.length) {
      // A byte decodes to at most 2 UTF-16 units, so this step cannot pass `offset`.
      const step = Math.max(1, (offset - textOffset) >> 1);
      textOffset += decoder.decode(bytes.subarray(byteOffset, (byteOffset += step)), { stream: true }).length;
    }
    return byteOffset;
  };
}

export const canEncode = (text: string, encoding: string): boolean =>
  new TextDecoder(encoding).decode(iconv.encode(text, encoding)) === text;

/** Applies sorted, non-empty, encodable replacements to a file's bytes, and keeps every other byte. */
export function replaceBytes(source: TextFile, replacements: readonly Replacement[]): Buffer {
  const { bytes, encoding } = source;
  const locateByte = createByteLocator(source);
  const chunks: Uint8Array[] = [];
  let copiedEnd = 0;
  for (const { start, end, text } of replacements) {
    // The decoder consumes a byte-order mark together with the first character, so offset 0 is computed from `end`.
    const byteStart =
      start > 0 ? locateByte(start) : locateByte(end) - iconv.encode(source.text.slice(0, end), encoding).length;
    chunks.push(bytes.subarray(copiedEnd, byteStart), iconv.encode(text, encoding));
    copiedEnd = locateByte(end);
  }
  return Buffer.concat([...chunks, bytes.subarray(copiedEnd)]);
}
