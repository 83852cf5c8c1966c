// Draws docs/precision-recall.svg from the lines of `zhubi eval --json --sensitivity all`.
import { basename } from 'node:path';
import { parseArgs } from 'node:util';
import type { Score } from '../../src/eval/metrics.ts';
import { renderLineChart, type Axis, type Point } from './chart.ts';
import { readResults, writeFile } from './files.ts';

const RECALL: Axis = { label: 'Recall, %', domain: [10, 80] };
const PRECISION: Axis = { label: 'Precision, %', domain: [60, 100] };

const getPoint = ({ recall, precision }: Score): Point => [100 * recall, 100 * precision];

const results = parseArgs({ allowPositionals: true }).positionals.flatMap(readResults);
const series = results
  .filter(({ sensitivity }) => sensitivity === 'high')
  .map(({ file, curve }) => ({
    name: basename(file, '.tsv'),
    points: curve!.map(getPoint).filter(([recall]) => recall >= RECALL.domain[0]),
    annotations: results
      .filter((result) => result.file === file)
      .map(({ sensitivity, strict }) => ({ point: getPoint(strict.correction), text: sensitivity! })),
  }));
writeFile('docs/precision-recall.svg', renderLineChart(RECALL, PRECISION, series));
