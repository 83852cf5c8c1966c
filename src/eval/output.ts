import type { Finding } from '../core/finding.ts';
import { shiftSpan, applyReplacements } from '../core/span.ts';
import { alignTexts } from './alignment.ts';
import { getChangedPositions, type Trial } from './metrics.ts';
import type { Pair } from './pairs.ts';

/** A pair, and a checker's findings in its source. */
export interface ScoredPair extends Pair {
  findings: Finding[];
}

export const CURVE_THRESHOLDS = [...Array.from({ length: 19 }, (_, index) => (index + 1) / 20), 0.98, 0.99];

/** The text with each finding's first suggestion applied. */
export const applyFirstSuggestions = (text: string, findings: readonly Finding[]): string =>
  applyReplacements(
    text,
    findings.map(({ start, end, suggestions }) => ({ start, end, text: suggestions[0].text })),
  );

/** Applies only the findings whose first suggestion has a probability of at least `threshold`. */
export const buildTrials = (pairs: readonly ScoredPair[], threshold: number): Trial[] =>
  pairs.map(({ source, target, findings }) => ({
    source,
    target,
    output: applyFirstSuggestions(
      source,
      findings.filter(({ suggestions }) => suggestions[0].probability >= threshold),
    ),
  }));

/** In UTF-16 units: how far before a finding an equivalent insertion or deletion may start. */
const ALIGNMENT_CONTEXT_LENGTH = 32;

/** The positions that a suggestion changes, in the canonical form of `alignTexts`. */
function getSuggestionPositions(source: string, { start, end }: Finding, text: string): Map<number, string> {
  const contextStart = Math.max(0, start - ALIGNMENT_CONTEXT_LENGTH);
  const edits = alignTexts(source.slice(contextStart, end), source.slice(contextStart, start) + text);
  return getChangedPositions(
    source,
    edits.map((edit) => shiftSpan(edit, contextStart)),
  );
}

/** For each finding on an error, whether one of its first three suggestions corrects it. */
function findTopThreeHits({ source, target, findings }: ScoredPair): boolean[] {
  const expected = getChangedPositions(source, alignTexts(source, target));
  return findings.flatMap((finding) => {
    const errorPositions: number[] = [];
    for (let position = finding.start; position <= finding.end - 1; position += 0.5) {
      if (expected.has(position)) errorPositions.push(position);
    }
    const suggestions = finding.suggestions
      .slice(0, 3)
      .map(({ text }) => getSuggestionPositions(source, finding, text));
    const isOnError =
      errorPositions.length > 0 ||
      suggestions.some((changes) => changes.keys().some((position) => expected.has(position)));
    const isCorrect = (changes: Map<number, string>): boolean =>
      errorPositions.every((position) => changes.has(position)) &&
      changes.entries().every(([position, text]) => expected.get(position) === text);
    return isOnError ? [suggestions.some(isCorrect)] : [];
  });
}

/** The fraction of the findings on an error that have its correction among their first three suggestions. */
export function computeTopThreeRate(pairs: readonly ScoredPair[]): number | null {
  const hits = pairs.flatMap(findTopThreeHits);
  return hits.length > 0 ? hits.filter(Boolean).length / hits.length : null;
}
