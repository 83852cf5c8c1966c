import type { Replacement } from '../core/span.ts';

/** The lines of `source` that are not blank, without their indentation and line endings. */
export const getLines = (source: string): (Replacement & { followsBlankLine: boolean })[] => {
  let previousEnd = 0;
  return Array.from(source.matchAll(/\S[^\n]*/g), ({ 0: text, index: start }) => {
    const followsBlankLine = source.lastIndexOf('\n', start) > previousEnd;
    previousEnd = start + text.length;
    return { start, end: previousEnd, text, followsBlankLine };
  });
};
