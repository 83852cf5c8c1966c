import type { FormatName } from '../core/format.ts';
import { hasWordExtension } from '../formats/docx/detect.ts';
import { detectFormat } from './file-kinds.ts';
import type { SourceFile } from './source-file.ts';
import { openTextFile } from './text-file.ts';

export interface OpenOptions {
  format?: FormatName;
  encoding?: string;
  comments?: boolean;
}

/** Reads `file` with the handler for its kind. */
export async function openSourceFile(file: string, { format, encoding, comments }: OpenOptions): Promise<SourceFile> {
  if (hasWordExtension(file)) return (await import('./word-file.ts')).openWordFile(file, comments);
  const source = await openTextFile(file, encoding);
  return { ...source, format: format ?? detectFormat(file, source.text) };
}
