import type { Span } from './span.ts';

export const LINE_END = /\r\n?|\n/;

/** Both count from 1. Columns count code points. */
export interface LineColumn {
  line: number;
  column: number;
}

/** The line and column at which each of the sorted `spans` starts, in one pass over `text`. */
export function getLineColumns(text: string, spans: readonly Span[]): LineColumn[] {
  let [offset, line, column] = [0, 1, 1];
  return spans.map(({ start }) => {
    const lines = text.slice(offset, start).split(LINE_END);
    line += lines.length - 1;
    column = (lines.length > 1 ? 1 : column) + [...lines.at(-1)!].length;
    offset = start;
    return { line, column };
  });
}

const CONTEXT_LENGTH = 10;

/** Up to `CONTEXT_LENGTH` UTF-16 units of the same line on each side of a span, in whole code points. */
export function getContext(text: string, { start, end }: Span): { before: string; after: string } {
  return {
    before: text.slice(Math.max(0, start - CONTEXT_LENGTH), start).replace(/^[^]*[\r\n]|^\p{Surrogate}/u, ''),
    after: text.slice(end, end + CONTEXT_LENGTH).replace(/[\r\n][^]*|\p{Surrogate}$/u, ''),
  };
}
