// The attentive paper's three baselines, with the same training text and candidates as its checkers. Each has one
// hyperparameter, which is tuned on the dev text. Their outputs are for `zhubi eval --predictions`.
import { evaluate } from '../../../src/eval/metrics.ts';
import type { Pair } from '../../../src/eval/pairs.ts';
import { applyReplacements } from '../../../src/core/span.ts';
import { tokenize } from '../../../src/text/tokens.ts';
import { readTargetIds } from '../example-file.ts';
import { getWorkPath, writeFile } from '../files.ts';
import { readPairs } from '../labelled.ts';
import { encode } from '../text.ts';
import { vocabulary, combinedSet, ERROR_RATES } from './confusion-sets.ts';

const text = readTargetIds('papers-clean');
const base = vocabulary.tokens.length;
const ngramCounts = new Map<number, number>();
const getNgramKey = (ids: ArrayLike<number>, start: number, end: number): number => {
  let key = 0;
  for (let i = start; i < end; i++) key = key * base + (ids[i] ?? 0);
  return key;
};
const getCount = (ids: number[], start: number, end: number): number =>
  start < 0 || end > ids.length ? 0 : (ngramCounts.get(getNgramKey(ids, start, end)) ?? 0);
for (let start = 0; start < text.length; start++) {
  for (const length of [1, 2, 3]) {
    const key = getNgramKey(text, start, start + length);
    ngramCounts.set(key, (ngramCounts.get(key) ?? 0) + 1);
  }
}

/** The pseudocount with which each order is interpolated with the next lower one. */
const SMOOTHING = 20;

/** Returns the interpolated trigram log-probability of the three tokens whose trigrams include `position`. */
function computeLogLikelihood(ids: number[], position: number): number {
  let sum = 0;
  for (let end = position + 1; end <= Math.min(ids.length, position + 3); end++) {
    let probability = (getCount(ids, end - 1, end) + 1) / (text.length + base);
    for (const start of [end - 2, end - 3])
      probability = (getCount(ids, start, end) + SMOOTHING * probability) / (getCount(ids, start, end - 1) + SMOOTHING);
    sum += Math.log(probability);
  }
  return sum;
}

/** CSNG's features, as spans around the position, with their weights: each bigram, and each trigram. */
const FEATURES = [
  [-1, 1, 0.125],
  [0, 2, 0.125],
  [-2, 1, 0.25],
  [-1, 2, 0.25],
  [0, 3, 0.25],
];
const MIN_RATIO = 1e-6;

/** Returns the log of each spelling's weighted fraction of the feature counts. */
function computeContextLogRatios(spellings: number[][], position: number): number[] {
  const ratios = spellings.map(() => MIN_RATIO);
  for (const [start, end, weight] of FEATURES) {
    const featureCounts = spellings.map((ids) => getCount(ids, position + start, position + end));
    const total = featureCounts.reduce((sum, value) => sum + value);
    featureCounts.forEach((value, i) => (ratios[i] += value && (weight * value) / total));
  }
  return ratios.map(Math.log);
}

interface Baseline {
  /** Scores the source sentence, followed by the sentence with each candidate. */
  scoreSpellings(spellings: number[][], position: number): number[];
  /** Returns the log-odds that the best candidate must exceed, for a confusion set of `size`. */
  getThreshold(hyperparameter: number, size: number): number;
  maxChangeCount: number;
}

const computeLogLikelihoods: Baseline['scoreSpellings'] = (spellings, position) =>
  spellings.map((ids) => computeLogLikelihood(ids, position));
const BASELINES: Record<string, Baseline> = {
  // The hyperparameter is 1 − α: the error probability, divided equally between the candidates.
  mdmm: {
    scoreSpellings: computeLogLikelihoods,
    getThreshold: (errorRate, size) => Math.log(((1 - errorRate) * size) / errorRate),
    maxChangeCount: 1,
  },
  // The hyperparameter is each candidate's probability, so α decreases as the set grows.
  dam: {
    scoreSpellings: computeLogLikelihoods,
    getThreshold: (errorRate, size) => size * Math.log1p(-errorRate) - Math.log(errorRate),
    maxChangeCount: Infinity,
  },
  csng: {
    scoreSpellings: computeContextLogRatios,
    getThreshold: (ratio) => -Math.log(ratio),
    maxChangeCount: Infinity,
  },
};
const HYPERPARAMETER_GRID = [0.1, 0.03, 0.01, 3e-3, 1e-3, 3e-4, 1e-4, 3e-5, 1e-5, 3e-6, 1e-6, 3e-7, 1e-7, 3e-8];

/** Returns a function from the hyperparameter to the corrected text. */
function createCorrector({ source }: Pair, baseline: Baseline): (hyperparameter: number) => string {
  const { tokens, offsets } = tokenize(source);
  const ids = encode(vocabulary, source);
  const proposals = tokens.flatMap((token, i) => {
    const candidates = combinedSet[ids[i + 1]];
    if (candidates.length === 0) return [];
    const [sourceScore, ...scores] = baseline.scoreSpellings(
      [ids, ...candidates.map((id) => ids.with(i + 1, id))],
      i + 1,
    );
    const best = Math.max(...scores);
    const text = vocabulary.tokens[candidates[scores.indexOf(best)]];
    return [
      { start: offsets[i], end: offsets[i] + token.length, text, logOdds: best - sourceScore, size: scores.length },
    ];
  });
  return (hyperparameter) => {
    const getMargin = ({ logOdds, size }: (typeof proposals)[number]): number =>
      logOdds - baseline.getThreshold(hyperparameter, size);
    const changes = proposals.filter((value) => getMargin(value) > 0).sort((a, b) => getMargin(b) - getMargin(a));
    return applyReplacements(
      source,
      changes.slice(0, baseline.maxChangeCount).sort((a, b) => a.start - b.start),
    );
  };
}

const readText = (split: string): Pair[][] =>
  ERROR_RATES.map((rate) => readPairs(getWorkPath('papers', `${split}-${rate}.tsv`)));

for (const [name, baseline] of Object.entries(BASELINES)) {
  const dev = readText('dev').map((pairs) =>
    pairs.map((pair) => ({ ...pair, getOutput: createCorrector(pair, baseline) })),
  );
  const scores = HYPERPARAMETER_GRID.map((hyperparameter) =>
    dev.reduce(
      (sum, pairs) =>
        sum +
        evaluate(pairs.map((pair) => ({ ...pair, output: pair.getOutput(hyperparameter) }))).character.correction.f1,
      0,
    ),
  );
  const hyperparameter = HYPERPARAMETER_GRID[scores.indexOf(Math.max(...scores))];
  console.log(`${name}: ${hyperparameter}`);
  const outputs = readText('test').flatMap((pairs) =>
    pairs.map((pair) => `${createCorrector(pair, baseline)(hyperparameter)}\n`),
  );
  writeFile(getWorkPath('papers', name, 'outputs.tsv'), outputs.join(''));
}
