// Prints the tables of the contrastive paper's experiment.
import { basename } from 'node:path';
import type { Result } from '../../../src/cli/eval-report.ts';
import type { Scores } from '../../../src/eval/metrics.ts';
import { getWorkPath } from '../files.ts';
import { readPairs } from '../labelled.ts';
import { MEASURES, printTable, readRunResults, formatSigned } from './results.ts';

const SYSTEMS = { bert: 'BERT', dcn: 'DCN', realise: 'ReaLiSe' };
const RUNS = [
  ...Object.entries(SYSTEMS).flatMap(([run, name]) => [
    [run, name],
    [`${run}-rcl`, `${name} + RCL`],
  ]),
  ['dcn-deep', '`dcn-rcl`'],
  ['realise-deep', '`realise-rcl`'],
];
const TASKS = ['detection', 'correction'] as const;
const SCORES = ['D-P', 'D-R', 'D-F', 'C-P', 'C-R', 'C-F'];

const formatScores = (scores: Scores, task: keyof Scores): string =>
  MEASURES.map((measure) => (100 * scores[task][measure]).toFixed(1)).join(' ');
const formatStrictScores = ({ strict }: Result): string[] => TASKS.map((task) => formatScores(strict, task));
const formatIntervals = ({ against }: Result): string[] =>
  TASKS.flatMap((task) =>
    MEASURES.map((measure) => {
      const { difference, low, high } = against![task][measure];
      return `${formatSigned(100 * difference, 1)} (${formatSigned(100 * low, 1)}, ${formatSigned(100 * high, 1)})`;
    }),
  );

printTable(
  ['System', ...['13', '14', '15'].flatMap((year) => TASKS.map((task) => `${year}, ${task}`))],
  RUNS.map(([run, name]) => [name, ...readRunResults(run, 'sighan').flatMap(formatStrictScores)]),
);
printTable(
  ['With RCL minus without', ...SCORES],
  Object.entries(SYSTEMS).flatMap(([run, name]) =>
    readRunResults(`${run}-rcl`, 'against').map((result) => [
      `${name}, ${basename(result.file, '.tsv')}`,
      ...formatIntervals(result),
    ]),
  ),
);
printTable(
  ['α', ...TASKS],
  Object.entries({ '0': 'realise', '10⁻⁵': 'realise-rcl', '10⁻⁴': 'realise-1e-4', '10⁻³': 'realise-1e-3' }).map(
    ([alpha, run]) => [alpha, ...readRunResults(run, 'dev').flatMap(formatStrictScores)],
  ),
);
printTable(
  ['Output', '1', '2', '3'],
  RUNS.map(([run, name]) => [
    name,
    ...readPairs(getWorkPath('papers', run, 'examples.tsv')).map(({ target }) => target),
  ]),
);
printTable(
  ['Single term', ...TASKS, 'D-F, minus both terms', 'C-F, minus both terms'],
  ['pinyin', 'confusion'].map((term) => {
    const [result] = readRunResults(`realise-${term}`, 'against');
    return [term, ...formatStrictScores(result), ...formatIntervals(result).filter((_, i) => SCORES[i].endsWith('F'))];
  }),
);
