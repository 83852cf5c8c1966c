import { getRelativePath } from './paths.ts';
import type { TextFile } from './read-text.ts';
import { sanitizeText } from './terminal.ts';

const CONTEXT_LINE_COUNT = 3;

const splitAfterNewlines = (text: string): string[] => text.split(/(?<=\n)/);

/** A fix never adds or removes a line, so lines are paired by index in linear time, without a general diff. */
function formatHunks(before: string, after: string): string {
  const [oldLines, newLines] = [splitAfterNewlines(before), splitAfterNewlines(after)];
  const ranges: { start: number; end: number }[] = [];
  for (const [index, line] of oldLines.entries()) {
    if (line === newLines[index]) continue;
    const [start, end] = [
      Math.max(0, index - CONTEXT_LINE_COUNT),
      Math.min(oldLines.length, index + CONTEXT_LINE_COUNT + 1),
    ];
    const previous = ranges.at(-1);
    if (previous && start <= previous.end) previous.end = end;
    else ranges.push({ start, end });
  }
  const formatLine = (prefix: string, line: string): string =>
    prefix + line + (line.endsWith('\n') ? '' : '\n\\ No newline at end of file\n');
  const hunks = ranges.map(({ start, end }) => {
    const lines = oldLines.slice(start, end).map((line, index) => {
      const newLine = newLines[start + index];
      return line === newLine ? formatLine(' ', line) : formatLine('-', line) + formatLine('+', newLine);
    });
    return `@@ -${start + 1},${end - start} +${start + 1},${end - start} @@\n${lines.join('')}`;
  });
  return hunks.join('');
}

/** Quotes a path as Git does with `core.quotePath` off, so that Chinese names stay readable. */
function quotePath(path: string): string {
  const escaped = path.replace(/[\p{Cc}\p{Bidi_Control}"\\]/gu, (character) =>
    [...Buffer.from(character)].map((byte) => `\\${byte.toString(8).padStart(3, '0')}`).join(''),
  );
  if (escaped !== path) return `"${escaped}"`;
  return path.includes(' ') ? `${path}\t` : path;
}

/**
 * A unified diff from `source` to `fixedBytes`. For a terminal it is decoded and sanitized. Otherwise it has the file's
 * own bytes, so that `git apply` accepts it; UTF-16, which no patch program reads, is converted to UTF-8.
 */
export function formatDiff(file: string, source: TextFile, fixedBytes: Buffer, isTerminal: boolean): Buffer {
  if (fixedBytes.equals(source.bytes)) return Buffer.alloc(0);
  const path = getRelativePath('', file);
  const header = `--- ${quotePath(`a/${path}`)}\n+++ ${quotePath(`b/${path}`)}\n`;
  if (!isTerminal && !source.encoding.startsWith('utf-16')) {
    const hunks = formatHunks(source.bytes.toString('latin1'), fixedBytes.toString('latin1'));
    return Buffer.concat([Buffer.from(header), Buffer.from(hunks, 'latin1')]);
  }
  const diff = header + formatHunks(source.text, new TextDecoder(source.encoding).decode(fixedBytes));
  return Buffer.from(isTerminal ? diff.split(/\r?\n/).map(sanitizeText).join('\n') : diff);
}
