import { applyReplacements } from '../core/span.ts';
import { alignTexts, EDIT_KINDS, type AlignedEdit, type EditKind } from './alignment.ts';
import type { Pair } from './pairs.ts';

/** A pair, and a system's output for its source. */
export interface Trial extends Pair {
  output: string;
}

/** Each from 0 to 1. */
export interface Score {
  precision: number;
  recall: number;
  f1: number;
}

/** Detection compares positions only; correction also compares the replacement text. */
export interface Scores {
  detection: Score;
  correction: Score;
}

/** The number of edits in the targets, in the outputs, and in both. */
export interface EditCounts {
  expected: number;
  predicted: number;
  correct: number;
}

export interface Report {
  sentences: number;
  sentencesWithErrors: number;
  /** By sentence. Precision divides by every sentence changed. */
  strict: Scores;
  /** By sentence. Precision ignores sentences that had errors and were changed incorrectly. */
  lenient: Scores;
  character: Scores;
  /** Correction scores by kind of edit. */
  edits: Record<EditKind, Score & EditCounts>;
  /** The number of sentences with a `missing`, `extra` or `order` edit. */
  structuralSentences: number;
  /** The fraction of `structuralSentences` whose output equals the target; null if there are none. */
  structuralFixRate: number | null;
  /** The fraction of clean sentences that were changed; null if there are none. */
  falseAlarms: number | null;
  /** (errors before − errors after) / errors before; null if there were none. */
  errorDifference: number | null;
}

/** One trial's counts, in positions. */
export interface TrialCounts extends Record<'errors' | 'changes' | 'detected' | 'corrected' | 'errorsAfter', number> {
  expectedKinds: EditKind[];
  predictedKinds: EditKind[];
  correctKinds: EditKind[];
}

const PARTICLE = /[的地得]/;

/** Reverts every edit from or to 的, 地 or 得, which SIGHAN13 does not label. */
export function dropParticleEdits({ source, target, output }: Trial): Trial {
  const edits = alignTexts(source, output).filter(
    ({ start, end, text }) => !PARTICLE.test(source.slice(start, end) + text),
  );
  return { source, target, output: applyReplacements(source, edits) };
}

/**
 * Maps each changed position to its replacement. A position is a character's offset, or that offset − 0.5 for the gap
 * before it. A transposition changes several positions, as in the published character-level metrics.
 */
export function getChangedPositions(source: string, edits: readonly AlignedEdit[]): Map<number, string> {
  const positions = new Map<number, string>();
  for (const { kind, start, end, text } of edits) {
    if (kind === 'missing') positions.set(start - 0.5, text);
    else if (kind === 'extra') positions.set(start, `delete ${end - start}`);
    else {
      const replacements = [...text];
      let offset = start;
      for (const [index, character] of [...source.slice(start, end)].entries()) {
        if (character !== replacements[index]) positions.set(offset, replacements[index]);
        offset += character.length;
      }
    }
  }
  return positions;
}

const getEditKey = ({ start, end, text }: AlignedEdit): string => `${start}:${end}:${text}`;
const getKinds = (edits: AlignedEdit[]): EditKind[] => edits.map(({ kind }) => kind);

export function countTrial({ source, target, output }: Trial): TrialCounts {
  const [expectedEdits, predictedEdits] = [alignTexts(source, target), alignTexts(source, output)];
  const expectedKeys = new Set(expectedEdits.map(getEditKey));
  const [expected, predicted] = [expectedEdits, predictedEdits].map((edits) => getChangedPositions(source, edits));
  return {
    errors: expected.size,
    changes: predicted.size,
    detected: [...predicted.keys()].filter((position) => expected.has(position)).length,
    corrected: [...predicted].filter(([position, text]) => expected.get(position) === text).length,
    errorsAfter: getChangedPositions(output, alignTexts(output, target)).size,
    expectedKinds: getKinds(expectedEdits),
    predictedKinds: getKinds(predictedEdits),
    correctKinds: getKinds(predictedEdits.filter((edit) => expectedKeys.has(getEditKey(edit)))),
  };
}

function computeScore({ correct, predicted, expected }: EditCounts): Score {
  return {
    precision: correct && correct / predicted,
    recall: correct && correct / expected,
    f1: correct && (2 * correct) / (predicted + expected),
  };
}

type MatchKey = 'detected' | 'corrected';

const computeScores = (getCounts: (key: MatchKey) => EditCounts): Scores => ({
  detection: computeScore(getCounts('detected')),
  correction: computeScore(getCounts('corrected')),
});

const sumBy = (trials: readonly TrialCounts[], getValue: (trial: TrialCounts) => number | boolean): number =>
  trials.reduce((sum, trial) => sum + Number(getValue(trial)), 0);

const countSentences = (trials: readonly TrialCounts[], key: MatchKey): EditCounts => ({
  expected: sumBy(trials, ({ errors }) => errors > 0),
  predicted: sumBy(trials, ({ changes }) => changes > 0),
  correct: sumBy(trials, (trial) => trial.errors > 0 && trial[key] === trial.errors && trial.changes === trial.errors),
});

export const computeStrictScores = (trials: readonly TrialCounts[]): Scores =>
  computeScores((key) => countSentences(trials, key));

function scoreKind(trials: readonly TrialCounts[], kind: EditKind): Score & EditCounts {
  const [expected, predicted, correct] = (['expectedKinds', 'predictedKinds', 'correctKinds'] as const).map((key) =>
    sumBy(trials, (trial) => trial[key].filter((other) => other === kind).length),
  );
  const counts = { expected, predicted, correct };
  return { ...computeScore(counts), ...counts };
}

const divideOrNull = (numerator: number, denominator: number): number | null =>
  denominator === 0 ? null : numerator / denominator;

export function evaluate(trials: readonly Trial[]): Report {
  const counts = trials.map(countTrial);
  const clean = counts.filter(({ errors }) => errors === 0);
  const structural = counts.filter(({ expectedKinds }) => expectedKinds.some((kind) => kind !== 'replace'));
  const falseAlarmCount = sumBy(clean, ({ changes }) => changes > 0);
  const sumCounts = (key: MatchKey | 'errors' | 'changes' | 'errorsAfter'): number =>
    sumBy(counts, (trial) => trial[key]);
  return {
    sentences: counts.length,
    sentencesWithErrors: counts.length - clean.length,
    strict: computeStrictScores(counts),
    lenient: computeScores((key) => {
      const { correct, expected } = countSentences(counts, key);
      return { correct, expected, predicted: correct + falseAlarmCount };
    }),
    character: computeScores((key) => ({
      correct: sumCounts(key),
      predicted: sumCounts('changes'),
      expected: sumCounts('errors'),
    })),
    edits: Object.fromEntries(EDIT_KINDS.map((kind) => [kind, scoreKind(counts, kind)])) as Report['edits'],
    structuralSentences: structural.length,
    structuralFixRate: divideOrNull(countSentences(structural, 'corrected').correct, structural.length),
    falseAlarms: divideOrNull(falseAlarmCount, clean.length),
    errorDifference: divideOrNull(sumCounts('errors') - sumCounts('errorsAfter'), sumCounts('errors')),
  };
}
