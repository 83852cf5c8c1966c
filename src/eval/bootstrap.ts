import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { computeStrictScores, countTrial, type Score, type Scores, type Trial } from './metrics.ts';

/** A system's score minus the baseline's, and the bounds of its 95% confidence interval. */
export interface Difference {
  difference: number;
  low: number;
  high: number;
}

export type Differences = Record<keyof Scores, Record<keyof Score, Difference>>;

const RESAMPLE_COUNT = 1000;

/** Compares the strict scores of two systems on the same pairs by a seeded paired bootstrap. */
export function compareSystems(trials: readonly Trial[], baselineTrials: readonly Trial[]): Differences {
  const systems = [trials, baselineTrials].map((system) => system.map(countTrial));
  const random = xoroshiro128plus(1);
  random.jump();
  const scoreSample = (indices: number[]): Scores[] =>
    systems.map((counts) => computeStrictScores(indices.map((index) => counts[index])));
  const observed = scoreSample([...trials.keys()]);
  const resampled = Array.from({ length: RESAMPLE_COUNT }, () =>
    scoreSample(trials.map(() => uniformInt(random, 0, trials.length - 1))),
  );

  const compareMeasure = (task: keyof Scores, measure: keyof Score): Difference => {
    const subtractScores = ([system, baseline]: Scores[]): number => system[task][measure] - baseline[task][measure];
    const differences = Float64Array.from(resampled, subtractScores).sort();
    return {
      difference: subtractScores(observed),
      low: differences[0.025 * RESAMPLE_COUNT],
      high: differences[0.975 * RESAMPLE_COUNT - 1],
    };
  };
  const compareTask = (task: keyof Scores): Differences[keyof Scores] => ({
    precision: compareMeasure(task, 'precision'),
    recall: compareMeasure(task, 'recall'),
    f1: compareMeasure(task, 'f1'),
  });
  return { detection: compareTask('detection'), correction: compareTask('correction') };
}
