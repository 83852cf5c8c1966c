// The comments `zhubi-disable`, `zhubi-enable` and `zhubi-disable-next-line`.
import { findFirstIndex } from '../core/binary-search.ts';
import type { Span } from '../core/span.ts';

export interface Comment extends Span {
  text: string;
}

/** The directive is the first word of the comment. Any other text is an explanation. */
const DIRECTIVE = /^(?:NOTE|[\s!#*\-/;<{])*zhubi-(disable-next-line|disable|enable)(?!\w|-\w)/;
const COMMENT_LINE = /^[ \t]*(?:<!--|#|\/\/)[ \t]*zhubi-.*/gm;
const NEXT_LINE = /\n\s*.*/g;
const NEXT_BLOCK = /\n\s*[^]*?(?=\n[ \t]*\n|$)/g;

/** The directives of a text that has no comment syntax: lines that start with `<!--`, `#` or `//`. */
export const findCommentLines = (text: string): Comment[] =>
  Array.from(text.matchAll(COMMENT_LINE), ({ 0: line, index }) => ({
    start: index,
    end: index + line.length,
    text: line,
  }));

/** Returns a predicate for the offsets of `source` that the sorted `comments` disable. */
export function createDisabledPredicate(
  source: string,
  comments: readonly Comment[],
  disablesBlocks = false,
): (offset: number) => boolean {
  const scope = disablesBlocks ? NEXT_BLOCK : NEXT_LINE;
  const ranges: Span[] = [];
  const lines: Span[] = [];
  for (const { start, end, text } of comments) {
    const directive = DIRECTIVE.exec(text)?.[1];
    const openRange = ranges.at(-1)?.end === Infinity ? ranges.at(-1) : undefined;
    if (directive === 'disable' && !openRange) ranges.push({ start, end: Infinity });
    else if (directive === 'enable' && openRange) openRange.end = end;
    else if (directive === 'disable-next-line') {
      const previous = lines.at(-1);
      // A directive that is not on the last line of the previous scope ends with that scope.
      if (previous?.end === source.length) continue;
      if (previous && end < previous.end && source.lastIndexOf('\n', previous.end - 1) >= end) continue;
      scope.lastIndex = end;
      lines.push({ start, end: scope.test(source) ? scope.lastIndex : source.length });
    }
  }
  return (offset) =>
    [ranges, lines].some((spans) => spans[findFirstIndex(spans, ({ end }) => end > offset)]?.start <= offset);
}
