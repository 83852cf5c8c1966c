import type { YieldToEventLoop } from '../inference/network.ts';
import type { EditKind } from '../assets/manifest.ts';
import type { Span } from '../core/span.ts';

/** A change to a sentence's tokens. An insertion has `start === end`, and a deletion an empty `replacement`. */
export interface Edit extends Span {
  kind: EditKind;
  /** Token ids. */
  replacement: number[];
  probability: number;
}

/** Alternative edits of one kind and span, best first. */
export interface Correction {
  alternatives: Edit[];
  /** The probability that any of them is needed. */
  confidence: number;
}

/** Returns each sentence's candidate edits, which do not depend on the other sentences. */
export type Scorer = (sentences: number[][], yieldToEventLoop: YieldToEventLoop) => Promise<Edit[][]>;

/** Whether token `index` and the next are adjacent in the source text. */
export type AreAdjacent = (index: number) => boolean;

export const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);

export const sigmoid = (logit: number): number => 1 / (1 + Math.exp(-logit));

export function softmax(logits: number[]): number[] {
  const maximum = Math.max(...logits);
  const weights = logits.map((logit) => Math.exp(logit - maximum));
  const total = sum(weights);
  return weights.map((weight) => weight / total);
}

/** The factor by which `probability` changes when `offset` is added to its log-odds. */
export const getOffsetFactor = (probability: number, offset: number): number =>
  1 / (probability + (1 - probability) * Math.exp(-offset));

/** Groups the edits that are alternatives to each other. */
export function groupEdits(edits: Edit[]): Correction[] {
  const groups = Map.groupBy(edits, ({ kind, start, end }) => `${kind} ${start} ${end}`);
  return [...groups.values()].map((alternatives) => ({
    alternatives: alternatives.sort((a, b) => b.probability - a.probability),
    // Rounding can take the sum past 1.
    confidence: Math.min(1, sum(alternatives.map(({ probability }) => probability))),
  }));
}

/** Whether the tokens of `span` are one unbroken run in the source text. */
export function isContiguous({ start, end }: Span, areAdjacent: AreAdjacent): boolean {
  for (let index = start; index < end - 1; index++) if (!areAdjacent(index)) return false;
  return true;
}
