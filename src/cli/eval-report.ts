import type { Sensitivity } from '../core/api.ts';
import { EDIT_KINDS } from '../eval/alignment.ts';
import type { Differences } from '../eval/bootstrap.ts';
import type { Report, Score } from '../eval/metrics.ts';
import { sanitizeText } from './terminal.ts';

/** The strict correction score, and other scores, if only findings of at least `threshold` are applied. */
export type CurvePoint = Score & { threshold: number } & Pick<Report, 'character' | 'edits' | 'structuralFixRate'>;

export interface Result extends Report {
  file: string;
  ignoreParticles: boolean;
  /** The strict scores minus those of the outputs given with `--against`. */
  against?: Differences;
  // The remaining fields need findings, so they are absent with `--predictions`.
  sensitivity?: Sensitivity;
  topThree?: number | null;
  curve?: CurvePoint[];
}

const formatPercent = (ratio: number): string => (100 * ratio).toFixed(1);
const formatRate = (ratio: number | null): string => (ratio === null ? 'n/a' : `${formatPercent(ratio)}%`);
const formatScore = ({ precision, recall, f1 }: Score): string[] => [precision, recall, f1].map(formatPercent);
const formatLine = (label: string, cells: string[]): string =>
  label.padEnd(22) + cells.map((cell) => cell.padStart(10)).join('');

export function formatTable({ file, sensitivity, ignoreParticles, topThree, against, ...report }: Result): string {
  const scoreLines = (['strict', 'lenient', 'character'] as const).flatMap((metric) =>
    (['detection', 'correction'] as const).map((task) =>
      formatLine(`${metric} ${task}`, formatScore(report[metric][task])),
    ),
  );
  const editLines = EDIT_KINDS.map((kind) => {
    const { expected, predicted } = report.edits[kind];
    const cells = expected + predicted > 0 ? formatScore(report.edits[kind]) : ['n/a', 'n/a', 'n/a'];
    return `${formatLine(`${kind} edits`, cells)}   ${expected} expected, ${predicted} predicted`;
  });
  const differenceLines = Object.entries(against ?? {}).flatMap(([task, measures]) =>
    Object.entries(measures).map(
      ([measure, { difference, low, high }]) =>
        `${formatLine(`Δ ${task} ${measure}`, [formatPercent(difference)])}   95%: ${formatPercent(low)} to ${formatPercent(high)}`,
    ),
  );
  return [
    `${sanitizeText(file)}${sensitivity ? ` at ${sensitivity}` : ''}: ${report.sentences} sentences, ${report.sentencesWithErrors} with errors${ignoreParticles ? '; edits of 的/地/得 dropped' : ''}`,
    formatLine('', ['precision', 'recall', 'F1']),
    ...scoreLines,
    ...editLines,
    `${formatLine('structural fix rate', [formatRate(report.structuralFixRate)])}   of ${report.structuralSentences} sentences with a missing, extra or order edit`,
    formatLine('false alarms', [formatRate(report.falseAlarms)]),
    formatLine('error difference', [report.errorDifference?.toFixed(3) ?? 'n/a']),
    ...(typeof topThree === 'number' ? [formatLine('top three', [formatRate(topThree)])] : []),
    ...differenceLines,
    '',
  ].join('\n');
}
