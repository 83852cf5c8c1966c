import { getLineColumns, type LineColumn } from '../../core/line-column.ts';
import type { Finding } from '../../core/finding.ts';
import type { Fix, SourceFile } from '../source-file.ts';

/** The findings in one file. `fixes` has one entry for each finding, if fixes were requested. */
export interface FileReport {
  source: SourceFile;
  findings: readonly Finding[];
  fixes?: readonly Fix[];
}

/** Each method returns the output to print. */
export interface Reporter {
  reportFile(report: FileReport): string;
  /** `file` could not be checked or written. */
  reportError?(message: string, file?: string): string;
  finish?(): string;
}

export interface LocatedFinding {
  finding: Finding;
  fix?: Fix;
  start: LineColumn;
  /** Exclusive. */
  end: LineColumn;
}

export function locateFindings({ source, findings, fixes }: FileReport): LocatedFinding[] {
  const locations = getLineColumns(
    source.text,
    findings.flatMap((finding) => [finding, { ...finding, start: finding.end }]),
  );
  return findings.map((finding, index) => ({
    finding,
    fix: fixes?.[index],
    start: locations[2 * index],
    end: locations[2 * index + 1],
  }));
}

/** A reporter's `reportFile` that prints one line for each finding. */
export const createLineFormatter =
  (formatLine: (source: SourceFile, located: LocatedFinding) => string): Reporter['reportFile'] =>
  (report) =>
    locateFindings(report)
      .map((located) => `${formatLine(report.source, located)}\n`)
      .join('');
