import type { Result } from '../../../src/cli/eval-report.ts';
import { readResults, getWorkPath } from '../files.ts';

export const MEASURES = ['precision', 'recall', 'f1'] as const;

/** Reads the `zhubi eval --json` output that an experiment script saved for `run`. */
export const readRunResults = (run: string, name: string): Result[] =>
  readResults(getWorkPath('papers', run, `${name}.jsonl`));

/** Prints a Markdown table, with all columns but the first right-aligned. */
export function printTable(headers: string[], rows: string[][]): void {
  const lines = [headers, headers.map((_, i) => (i === 0 ? '---' : '--:')), ...rows];
  console.log(`${lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n')}\n`);
}

export const formatSigned = (value: number, digits: number): string =>
  `${value < 0 ? '−' : '+'}${Math.abs(value).toFixed(digits)}`;
