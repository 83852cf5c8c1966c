import { readFileSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import type { ConfusionFile } from '../../src/scorers/confusion/confusion.ts';
import { parsePairs, type Pair } from '../../src/eval/pairs.ts';
import type { Vocabulary } from '../../src/text/vocabulary.ts';
import { findChineseSentences } from '../../src/text/sentences.ts';
import { getDataPath } from './files.ts';
import { encode } from './text.ts';

/**
 * The labelled training sets.
 * - `weight`: the weight of each error in the confusion sets, by similarity to native writers' errors.
 * - `rankerRatio`: the fraction of sentences that the encoder trains on only in its folds, so that the ranker gets
 *   out-of-fold scores.
 * - `usedRatio`: the fraction used at all. Synthetic sets are large enough to dominate the others.
 */
export const LABELLED_SETS = {
  'cscd-ns': { weight: 1, rankerRatio: 1, usedRatio: 1 },
  homophones: { weight: 0.3, rankerRatio: 0.12, usedRatio: 1 },
  sighan13: { weight: 0.5, rankerRatio: 0.3, usedRatio: 1 },
  sighan14: { weight: 0.15, rankerRatio: 0.08, usedRatio: 1 },
  sighan15: { weight: 0.15, rankerRatio: 0.25, usedRatio: 1 },
  'ecspell-law': { weight: 0.15, rankerRatio: 0.25, usedRatio: 1 },
  'ecspell-med': { weight: 0.15, rankerRatio: 0.12, usedRatio: 1 },
  'ecspell-odw': { weight: 0.15, rankerRatio: 0.25, usedRatio: 1 },
  mcsc: { weight: 0.15, rankerRatio: 1, usedRatio: 1 },
  finance: { weight: 0.05, rankerRatio: 0, usedRatio: 0.2 },
  'de-di-de': { weight: 0.01, rankerRatio: 0.03, usedRatio: 1 },
  'wang271k-part': { weight: 0.02, rankerRatio: 0, usedRatio: 0.35 },
};
export type LabelledSet = keyof typeof LABELLED_SETS;

/** A sentence's token ids, as input and as corrected. */
export interface Example {
  sourceIds: number[];
  targetIds: number[];
}

export interface LabelledExample extends Example {
  set: LabelledSet;
  /** A stable hash of `targetIds` in [0, 1). */
  splitHash: number;
}

export const isForRanker = ({ set, splitHash }: LabelledExample): boolean => splitHash < LABELLED_SETS[set].rankerRatio;
export const isForEncoder = (example: LabelledExample): boolean =>
  !isForRanker(example) && example.splitHash < LABELLED_SETS[example.set].usedRatio;

/** Returns the fold that trains on a ranker's sentence. The other fold scores it. */
export const getFold = ({ splitHash }: LabelledExample): number => Math.floor(splitHash * 1e8) % 2;

export const readPairs = (path: string): Pair[] => parsePairs(readFileSync(path, 'utf8'), path);

/** Splits a pair into sentences, and drops those whose source and target differ in token count. */
export function splitIntoExamples(vocabulary: Vocabulary, { source, target }: Pair): Example[] {
  if (source.length !== target.length) return [];
  return [...findChineseSentences(source)]
    .map(({ start, text }) => ({
      sourceIds: encode(vocabulary, text),
      targetIds: encode(vocabulary, target.slice(start, start + text.length)),
    }))
    .filter(({ sourceIds, targetIds }) => sourceIds.length === targetIds.length);
}

export const readDev = (vocabulary: Vocabulary, name: string): Example[] =>
  readPairs(getDataPath('dev', `${name}.tsv`)).flatMap((pair) => splitIntoExamples(vocabulary, pair));

export function readLabelled(vocabulary: Vocabulary): LabelledExample[] {
  return (Object.keys(LABELLED_SETS) as LabelledSet[]).flatMap((set) =>
    readPairs(getDataPath('train', `${set}.tsv`))
      .flatMap((pair) => splitIntoExamples(vocabulary, pair))
      .map((example) => ({ ...example, set, splitHash: crc32(example.targetIds.join()) / 2 ** 32 })),
  );
}

/** Excludes synthetic sets from context errors, since they do not reflect which words people misspell. */
const MIN_CONTEXT_ERROR_WEIGHT = 0.1;

/** Returns the weighted count of each Han character substitution, in total and by adjacent token. */
export function countErrors(
  vocabulary: Vocabulary,
  examples: LabelledExample[],
): Pick<ConfusionFile, 'observedErrors' | 'contextErrors'> {
  const [errorCounts, contextErrorCounts] = [new Map<string, number>(), new Map<string, number>()];
  for (const { sourceIds, targetIds, set } of examples) {
    const { weight } = LABELLED_SETS[set];
    const addError = (counts: Map<string, number>, ...key: number[]): unknown =>
      counts.set(key.join(), (counts.get(key.join()) ?? 0) + weight);
    sourceIds.forEach((id, i) => {
      if (id === targetIds[i] || !vocabulary.syllables[id] || !vocabulary.syllables[targetIds[i]]) return;
      addError(errorCounts, id, targetIds[i]);
      if (weight >= MIN_CONTEXT_ERROR_WEIGHT)
        for (const side of [-1, 1]) addError(contextErrorCounts, id, targetIds[i], side, sourceIds[i + side]);
    });
  }
  const toSortedRows = <Row extends number[]>(counts: Map<string, number>): Row[] =>
    [...counts]
      .map(([key, count]) => [...key.split(',').map(Number), Number(count.toFixed(2))] as Row)
      .sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  return { observedErrors: toSortedRows(errorCounts), contextErrors: toSortedRows(contextErrorCounts) };
}
