import { expect, it } from 'vitest';
import { compareSystems } from '../../src/eval/bootstrap.ts';

/** 400 sentences with an error each, corrected at the indices that `isCorrected` accepts. */
const createTrials = (isCorrected) =>
  Array.from({ length: 400 }, (_, i) => ({ source: '己经', target: '已经', output: isCorrected(i) ? '已经' : '己经' }));

it('gives the interval that the binomial distribution does', () => {
  const { recall } = compareSystems(
    createTrials((i) => i < 300),
    createTrials((i) => i < 200),
  ).correction;
  // A quarter of the sentences differ, so the standard error is √(0.25 × 0.75 / 400).
  expect(recall.difference).toBe(0.25);
  expect(recall.low).toBeCloseTo(0.25 - 1.96 * 0.0217, 2);
  expect(recall.high).toBeCloseTo(0.25 + 1.96 * 0.0217, 2);
});

it('is paired: equal scores on the same sentences give an empty interval, and on other sentences a wide one', () => {
  const [even, odd] = [0, 1].map((rest) => createTrials((i) => i % 2 === rest));
  expect(compareSystems(even, even).detection.f1).toEqual({ difference: 0, low: 0, high: 0 });
  const { low, high } = compareSystems(even, odd).detection.f1;
  expect([low < -0.05, high > 0.05]).toEqual([true, true]);
});
