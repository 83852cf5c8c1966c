// Fenced code blocks in text that may or may not be Markdown. A Markdown parser does not fit: it takes every line that
// starts with ~~~ for a fence that runs to the end, and plain text uses tildes as dividers and for emphasis.
import type { Span } from '../core/span.ts';

/** A line that starts with a fence marker, after any indentation, block quote markers and list markers. */
interface FenceLine extends Span {
  prefix: string;
  marker: string;
  info: string;
}

const FENCE_LINE = /^((?:[ \t>]|[-*+][ \t]|\d{1,9}[.)][ \t]){0,64})(`{3,}(?=[^`\r\n]*$)|~{3,})(.*)/gm;
/** Bounds the search for a closing fence, which keeps the time linear. */
const MAX_NESTED_FENCE_COUNT = 100;
const MAX_CLOSING_INDENT = 3;
const BODY_SAMPLE_LENGTH = 200;

const getWidth = (prefix: string): number => prefix.replaceAll('\t', '    ').length;
const countMatches = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;
const hasLanguage = ({ info }: FenceLine): boolean => /^[a-z{.]/i.test(info);

const isClosingFence = (line: FenceLine, opening: FenceLine): boolean =>
  line.marker.startsWith(opening.marker) &&
  line.info === '' &&
  /^[ \t>]*$/.test(line.prefix) &&
  countMatches(line.prefix, />/g) <= countMatches(opening.prefix, />/g) &&
  getWidth(line.prefix) <= getWidth(opening.prefix) + MAX_CLOSING_INDENT;

/** Whether a line of tildes is decoration: it has other text, or it looks like a divider and Chinese follows. */
function isDecoration(text: string, line: FenceLine, limit: number): boolean {
  if (line.info !== '') return !hasLanguage(line);
  const body = text.slice(line.end, Math.min(limit, line.end + BODY_SAMPLE_LENGTH));
  const isDivider =
    line.marker.length > 3 || /^(?:\r\n|\r(?!\n)|\n)[ \t]*[\r\n]/.test(body) || countMatches(body, /[。！？]/g) > 1;
  return isDivider && countMatches(body, /\p{sc=Han}/gu) > countMatches(body, /[a-z]/gi);
}

/** The offset at which the list item or block quote around `opening` ends, if that is before `limit`. */
function findContainerEnd(text: string, opening: FenceLine, limit: number): number | undefined {
  // Up to three spaces alone are not a container.
  if (/^ {0,3}$/.test(opening.prefix)) return undefined;
  const body = text.slice(opening.end, limit);
  const index = body.search(opening.prefix.includes('>') ? /[\r\n](?![ \t]*>)[ \t]*\S/ : /[\r\n]\S/);
  // If even the first line is outside the container, the author did not indent the block.
  return index > 0 && /\S/.test(body.slice(0, index)) ? opening.end + index : undefined;
}

function findBlockEnd(text: string, opening: FenceLine, closing?: FenceLine): number | undefined {
  const limit = closing?.start ?? text.length;
  if (opening.marker.startsWith('~')) {
    return closing && !isDecoration(text, opening, limit) && !findContainerEnd(text, opening, limit)
      ? closing.end
      : undefined;
  }
  // An unclosed fence is code only if it names a language.
  if (!closing && !hasLanguage(opening)) return undefined;
  return findContainerEnd(text, opening, limit) ?? closing?.end ?? text.length;
}

/** The sorted spans of the fenced blocks, each from its opening marker to its closing one. */
export function findFencedBlocks(text: string): Span[] {
  const lines = Array.from(
    text.matchAll(FENCE_LINE),
    ({ 0: line, 1: prefix, 2: marker, 3: info, index }): FenceLine => {
      return { start: index + prefix.length, end: index + line.length, prefix, marker, info: info.trim() };
    },
  );
  const blocks: Span[] = [];
  for (const [index, opening] of lines.entries()) {
    if (opening.start < (blocks.at(-1)?.end ?? 0)) continue;
    const closing = lines
      .slice(index + 1, index + 1 + MAX_NESTED_FENCE_COUNT)
      .find((line) => isClosingFence(line, opening));
    const end = findBlockEnd(text, opening, closing);
    if (end !== undefined) blocks.push({ start: opening.start, end });
  }
  return blocks;
}
