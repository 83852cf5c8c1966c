import { LINE_END } from '../../core/line-column.ts';

export const splitLines = (text: string): string[] => (text.trim() === '' ? [] : text.trimEnd().split(LINE_END));

/** A three-way merge: the result has the lines that `local` or `remote` added to `base`, and none that either removed. */
export function mergeLines(base: string, local: string, remote: string): string {
  const [baseLines, localLines, remoteLines] = [base, local, remote].map((text) => new Set(splitLines(text)));
  const keptLines = splitLines(local).filter((line) => !baseLines.has(line) || remoteLines.has(line));
  const addedLines = [...remoteLines].filter((line) => !baseLines.has(line) && !localLines.has(line));
  return [...keptLines, ...addedLines].join('\n');
}
