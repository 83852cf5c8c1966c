import type { Explanation } from '../../../core/explanation.ts';
import type { Finding } from '../../../core/finding.ts';

/** The probability of a fix that needs no review, of one that is usually right, and of one of two alternatives. */
export const PROBABILITY = { certain: 0.96, likely: 0.9, ambiguous: 0.45 };

/** `text` is at offset `start`. `replacements` are best first, and each has `probability`. */
export const createMarkFinding = (
  kind: Extract<Explanation['kind'], `${string}-mark`>,
  start: number,
  text: string,
  replacements: string[],
  probability: number,
): Finding => ({
  start,
  end: start + text.length,
  text,
  confidence: Math.max(probability, PROBABILITY.likely),
  suggestions: replacements.map((replacement) => ({
    text: replacement,
    probability,
    reason: 'punctuation',
    word: { before: '', after: '', pinyin: '' },
    explanation: { kind },
  })),
});
