// What `zhubi check` needs from each kind of file: its text, the locations of findings, and the writing of fixes.
import type { Finding, FormatName, Suggestion } from '../core/api.ts';
import type { Replacement } from '../core/span.ts';

export type FixStatus = 'fixed' | 'in-diff' | 'uncertain' | 'skipped' | 'unencodable' | 'unsupported' | 'write-failed';

/** The decision for one finding. `suggestion` and `replacement` are set if it is applied. */
export interface Fix {
  status: FixStatus;
  suggestion?: Suggestion;
  replacement?: Replacement;
}

export interface FixWriter {
  createFix(finding: Finding, suggestion: Suggestion): Fix;
  /** The new contents of the file. `fixes` has one entry for each finding, or is empty. */
  applyFixes(findings: readonly Finding[], fixes: readonly Fix[]): Buffer | Promise<Buffer>;
  /** A binary file has no diff. */
  formatDiff?(fixedBytes: Buffer, isTerminal: boolean): Buffer;
}

export interface SourceFile {
  file: string;
  bytes: Buffer;
  /** The arguments of `Checker.check`. */
  text: string;
  format?: FormatName;
  /** Whether `--comments` writes to the file. */
  acceptsComments?: boolean;
  /** Set for a file that has no lines. Reporters then give this location instead of a line and column in `text`. */
  getParagraph?(finding: Finding): { story: string; paragraph: number; label: string };
  loadFixWriter(): Promise<FixWriter>;
}
