import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { computeLogOdds, createReplacements } from '../../src/scorers/papers/decisions.ts';
import { SOURCE_COLUMN } from '../../src/scorers/papers/inference.ts';
import { computeMarginals, findBestPath } from '../../src/scorers/papers/lattice.ts';

const repeat = (item, length) => fc.array(item, { minLength: length, maxLength: length });
const score = fc.integer({ min: -8000, max: 8000 }).map((integer) => integer / 1000);
const createLattices = (length, width) =>
  fc
    .tuple(repeat(repeat(score, width), length), repeat(repeat(repeat(score, width), width), length))
    .map(([emissions, table]) => ({ emissions, getTransition: (position, from, to) => table[position][from][to] }));

const listPaths = ({ emissions }) =>
  emissions.reduce((paths, row) => paths.flatMap((path) => row.map((_, next) => [...path, next])), [[]]);
const scorePath = ({ emissions, getTransition }, path) =>
  path.reduce((sum, column, i) => sum + emissions[i][column] + (i && getTransition(i - 1, path[i - 1], column)), 0);

it('decodes a lattice as an enumeration of its paths does', () =>
  fc.assert(
    fc.property(createLattices(4, 3), (lattice) => {
      const paths = listPaths(lattice);
      const getWeight = (subset) => subset.reduce((sum, path) => sum + Math.exp(scorePath(lattice, path)), 0);
      const bestScore = Math.max(...paths.map((path) => scorePath(lattice, path)));
      expect(scorePath(lattice, findBestPath(lattice))).toBeCloseTo(bestScore);
      computeMarginals(lattice).forEach((row, position) =>
        row.forEach((logProbability, column) => {
          const weight = getWeight(paths.filter((path) => path[position] === column));
          expect(logProbability).toBeCloseTo(Math.log(weight / getWeight(paths)));
        }),
      );
    }),
  ));

/** Returns the column that each position ends with. */
const chooseColumns = (output, t, threshold) =>
  computeLogOdds(output, t).map((row, position) => {
    const edits = createReplacements(
      position,
      row.map((logOdds, id) => ({ id, logOdds })),
    );
    const probabilities = edits.map(({ probability }) => probability);
    expect(probabilities).toEqual(probabilities.toSorted((a, b) => b - a));
    expect(probabilities.reduce((a, b) => a + b)).toBeLessThanOrEqual(1 + 1e-9);
    return probabilities[0] >= threshold ? edits[0].replacement[0] : SOURCE_COLUMN;
  });

it('makes the changes on DCN’s best path, and no others', () =>
  fc.assert(
    fc.property(createLattices(5, SOURCE_COLUMN + 1), (lattice) => {
      expect(chooseColumns(lattice, 1, 0.5)).toEqual(findBestPath(lattice));
    }),
  ));

it('follows the confidence rule, and a threshold p stands for t × (1 − p) / p', () =>
  fc.assert(
    fc.property(repeat(score, SOURCE_COLUMN + 1), fc.constantFrom(0.05, 0.5, 0.95), (scores, p) => {
      const best = Math.max(...scores.slice(0, SOURCE_COLUMN));
      const isChanged = (Math.exp(best) * 0.001 * (1 - p)) / p > Math.exp(scores[SOURCE_COLUMN]);
      expect(chooseColumns({ emissions: [scores] }, 0.001, p)).toEqual([
        isChanged ? scores.indexOf(best) : SOURCE_COLUMN,
      ]);
    }),
  ));
