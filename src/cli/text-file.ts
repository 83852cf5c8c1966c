import { assertCheckable } from '../core/limits.ts';
import { readText } from './read-text.ts';
import type { SourceFile } from './source-file.ts';

export async function openTextFile(file: string, encoding?: string): Promise<SourceFile> {
  const source = await readText(file, encoding);
  const { bytes, text } = source;
  assertCheckable(text);
  return {
    file,
    bytes,
    text,
    loadFixWriter: async () => (await import('./text-fix-writer.ts')).createTextFixWriter(file, source),
  };
}
