import { findFirstIndex } from './binary-search.ts';

/** A stretch of text, as UTF-16 offsets. `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

export const shiftSpan = <T extends Span>(span: T, by: number): T => ({
  ...span,
  start: span.start + by,
  end: span.end + by,
});

/** Merges two sorted lists of spans. Where they overlap, `upper` wins. */
export function overlay<T extends Span>(lower: readonly T[], upper: readonly T[]): T[] {
  let next = 0;
  const kept = lower.filter(({ start, end }) => {
    while (next < upper.length && upper[next].end <= start) next++;
    return next === upper.length || upper[next].start >= end;
  });
  return [...kept, ...upper].sort((a, b) => a.start - b.start);
}

export interface Replacement extends Span {
  text: string;
}

/** `replacements` are sorted and do not overlap. */
export function applyReplacements(text: string, replacements: readonly Replacement[]): string {
  const pieces = replacements.map((next, i) => text.slice(replacements[i - 1]?.end ?? 0, next.start) + next.text);
  return pieces.join('') + text.slice(replacements.at(-1)?.end ?? 0);
}

/** Drops each of the sorted `spans` that overlaps an earlier one that is kept. */
export function removeOverlaps<T extends Span>(spans: readonly T[]): T[] {
  let previousEnd = 0;
  return spans.filter(({ start, end }) => start >= previousEnd && (previousEnd = end));
}

/** Those of `spans`, which are sorted and disjoint, that overlap `span`. */
export function findOverlapping<T extends Span>(spans: readonly T[], { start, end }: Span): T[] {
  return spans.slice(
    findFirstIndex(spans, (span) => span.end > start),
    findFirstIndex(spans, (span) => span.start >= end),
  );
}
