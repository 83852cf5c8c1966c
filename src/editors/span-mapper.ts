import { shiftSpan, type Replacement, type Span } from '../core/span.ts';
import { diffText, type TextChange } from '../core/text-diff.ts';

/** Maps sorted spans through an edit, and drops those whose text was replaced. */
export type SpanMapper = <T extends Span>(spans: readonly T[]) => T[];

/** The mapper for the sorted `changes` that an editor reported. */
export function createExactSpanMapper(changes: readonly Replacement[]): SpanMapper {
  return (spans) => {
    let [index, shift] = [0, 0];
    return spans.flatMap((span) => {
      for (; index < changes.length && changes[index].end <= span.start; index++)
        shift += changes[index].text.length - (changes[index].end - changes[index].start);
      return index < changes.length && changes[index].start < span.end ? [] : [shiftSpan(span, shift)];
    });
  };
}

/** The number of adjacent characters that identify a span inside the changed range. */
const CONTEXT_LENGTH = 4;
/** The search radius, in characters, around a span's expected offset. */
const MAX_DRIFT = 200;

/** Engines compare strings of this length natively, many times faster than a loop over their characters. */
const CHUNK_LENGTH = 1024;

/** `diffText()`, after skipping the equal chunks at both ends. */
function diffLongText(before: string, after: string, caret: number): TextChange {
  const minLength = Math.min(before.length, after.length);
  const getTail = (text: string, length: number): string => text.slice(-length - CHUNK_LENGTH, text.length - length);
  const getHead = (text: string, start: number): string => text.slice(start, start + CHUNK_LENGTH);
  let [start, suffixLength] = [0, 0];
  const maxSuffixLength = Math.min(minLength, after.length - caret);
  while (
    suffixLength + CHUNK_LENGTH <= maxSuffixLength &&
    getTail(before, suffixLength) === getTail(after, suffixLength)
  )
    suffixLength += CHUNK_LENGTH;
  // The suffix has priority up to the caret, so the last chunk is left to diffText().
  while (start + 2 * CHUNK_LENGTH <= minLength - suffixLength && getHead(before, start) === getHead(after, start))
    start += CHUNK_LENGTH;
  const trim = (text: string): string => text.slice(start, text.length - suffixLength);
  const change = diffText(trim(before), trim(after), caret - start);
  return { ...change, start: start + change.start };
}

/**
 * The mapper for an unknown edit from `before` to `after` that ended at `caret`. A general diff takes time quadratic in
 * the number of changed characters, and this runs on the main thread after a paste or a batch of fixes.
 */
export function inferSpanMapper(before: string, after: string, caret: number): SpanMapper {
  const change = diffLongText(before, after, caret);
  const changed: Span = { start: change.start, end: change.start + change.removed.length };
  const lengthDelta = after.length - before.length;

  // A batch of fixes, or its undo, is one wide edit in which most of the text is unchanged.
  const findShift = ({ start, end }: Span, lastShift: number, minStart: number): number | undefined => {
    const from = Math.max(changed.start, start + lastShift - MAX_DRIFT);
    const haystack = after.slice(from, Math.max(0, Math.min(changed.end + lengthDelta, end + lastShift + MAX_DRIFT)));
    const shifts = [
      [start - CONTEXT_LENGTH, end],
      [start, end + CONTEXT_LENGTH],
    ].flatMap(([first, last]) => {
      if (first < changed.start || last > changed.end) return [];
      const [needle, expected] = [before.slice(first, last), first + lastShift - from];
      return [haystack.indexOf(needle, expected), haystack.lastIndexOf(needle, expected)]
        .filter((index) => index >= 0)
        .map((index) => from + index - first);
    });
    return shifts
      .sort((a, b) => Math.abs(a - lastShift) - Math.abs(b - lastShift))
      .find((shift) => start + shift >= minStart);
  };

  return (spans) => {
    let [lastShift, previousEnd] = [0, changed.start];
    // Not flatMap(), which is several times slower: this runs for every finding on every keystroke.
    const mapped = spans.map((span) => {
      if (span.end <= changed.start) return span;
      if (span.start >= changed.end) return shiftSpan(span, lengthDelta);
      const shift = findShift(span, lastShift, previousEnd);
      if (shift === undefined) return undefined;
      [lastShift, previousEnd] = [shift, span.end + shift];
      return shiftSpan(span, shift);
    });
    return mapped.filter((span) => span !== undefined);
  };
}
