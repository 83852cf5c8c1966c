import type { Sentence } from './sentences.ts';
import type { Span } from '../core/span.ts';

/** What is scored and cached as one: a sentence, or a part of an endless one. */
export interface Passage extends Sentence {
  /** The offsets in `text` that it answers for; the rest is context. */
  core: Span;
}

const [MIN_LENGTH, MAX_LENGTH] = [200, 1000];
export const MARGIN = 24;

/** About one place in 200, chosen by the text there, so that an edit moves no cut far from it. */
const isCut = (text: string, at: number): boolean => (text.charCodeAt(at - 1) * 31 + text.charCodeAt(at)) % 199 === 0;

export function splitIntoPassages({ start, text }: Sentence): Passage[] {
  const passages: Passage[] = [];
  for (let from = 0, to; from < text.length; from = to) {
    to = text.length - from <= MAX_LENGTH ? text.length : from + MIN_LENGTH;
    while (to < Math.min(text.length, from + MAX_LENGTH) && !isCut(text, to)) to++;
    const first = Math.max(0, from - MARGIN);
    passages.push({
      start: start + first,
      text: text.slice(first, to + MARGIN),
      core: { start: from - first, end: to - first },
    });
  }
  return passages;
}
