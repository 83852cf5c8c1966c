import type { Span } from '../core/span.ts';

/** The most tokens that the encoder was trained to read at once. */
const MAX_LENGTH = 126;
const MARGIN = 16;

export interface Window extends Span {
  /** The part that this window answers for; the rest is context. */
  core: Span;
}

/** Overlapping windows over `length` tokens, whose cores cover each token once. */
export function splitIntoWindows(length: number): Window[] {
  const count = length <= MAX_LENGTH ? 1 : Math.ceil(length / (MAX_LENGTH - 2 * MARGIN));
  return Array.from({ length: count }, (_, index) => {
    const [start, end] = [index, index + 1].map((edge) => Math.floor((edge * length) / count));
    return { start: Math.max(0, start - MARGIN), end: Math.min(length, end + MARGIN), core: { start, end } };
  });
}
