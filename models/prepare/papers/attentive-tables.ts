// Prints the attentive paper's three tables, and draws its threshold figure.
import type { Result } from '../../../src/cli/eval-report.ts';
import type { Score } from '../../../src/eval/metrics.ts';
import { renderLineChart, type Point } from '../chart.ts';
import { writeFile } from '../files.ts';
import { ATTENTIVE_T } from './manifest.ts';
import { MEASURES, printTable, readRunResults, formatSigned } from './results.ts';
import { ERROR_RATES } from './confusion-sets.ts';

const RATES = ERROR_RATES.map((rate) => `${100 * rate}%`);

const readResultsAtSensitivity = (run: string, expectedSensitivity: string): Result[] =>
  readRunResults(run, 'test').filter(({ sensitivity = expectedSensitivity }) => sensitivity === expectedSensitivity);
const systems = [
  ...['mdmm', 'dam', 'csng', 'cac', 'dac'].map((run) => ({
    name: run.toUpperCase(),
    results: readResultsAtSensitivity(run, 'normal'),
  })),
  ...['normal', 'high'].map((expectedSensitivity) => ({
    name: `zhubi, \`${expectedSensitivity}\``,
    results: readResultsAtSensitivity('standard', expectedSensitivity),
  })),
];

/** As in the paper, the overall figure is the mean over the rates. */
const formatMeanScores = (...scores: Score[]): string =>
  MEASURES.map((key) => (scores.reduce((sum, score) => sum + score[key], 0) / scores.length).toFixed(3).slice(1)).join(
    ' ',
  );

for (const task of ['detection', 'correction'] as const) {
  printTable(
    [task, ...RATES, 'Overall'],
    systems.map(({ name, results }) => {
      const scores = results.map(({ character }) => character[task]);
      return [name, ...scores.map((score) => formatMeanScores(score)), formatMeanScores(...scores)];
    }),
  );
}
printTable(
  ['Error difference', ...RATES],
  systems.map(({ name, results }) => [
    name,
    ...results.map(({ errorDifference }) => formatSigned(errorDifference!, 2)),
  ]),
);

const series = ['dac', 'cac'].flatMap((run) =>
  readResultsAtSensitivity(run, 'high').map(({ curve }, rateIndex) => ({
    name: `${RATES[rateIndex]} errors`,
    isDashed: run === 'cac',
    points: curve!.map(({ threshold, character }): Point => [
      Math.log10((ATTENTIVE_T * (1 - threshold)) / threshold),
      character.correction.f1,
    ]),
  })),
);
writeFile(
  'docs/confidence-threshold.svg',
  renderLineChart({ label: 'log₁₀ t', domain: [-5, -1.5] }, { label: 'Correction F', domain: [0, 1] }, series),
);
