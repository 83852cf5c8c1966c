import { getErrorMessage, ZhubiError } from '../core/errors.ts';
import type { CheckFlags, ReporterName } from './check-flags.ts';
import { EXIT_CODES } from './exit-codes.ts';
import type { SkipReason } from './list-files.ts';
import { writeStream, type OutputStream } from './output-stream.ts';
import { STANDARD_INPUT } from './read-text.ts';
import { githubReporter } from './reporters/github.ts';
import { jsonReporter } from './reporters/json.ts';
import type { FileReport, Reporter } from './reporters/reporter.ts';
import { createSarifReporter } from './reporters/sarif.ts';
import { textReporter } from './reporters/text.ts';
import { formatSummary, type Summary } from './summary.ts';
import { printWarning } from './terminal.ts';

const REPORTER_FACTORIES: Record<ReporterName, () => Reporter> = {
  text: () => textReporter,
  json: () => jsonReporter,
  github: () => githubReporter,
  sarif: createSarifReporter,
};

/** Prints the results of `zhubi check`, and counts them. */
export class CheckOutput {
  readonly #flags: CheckFlags;
  readonly #reporterName: ReporterName;
  readonly #reporter: Reporter;
  readonly #summary: Summary = {
    checkedCount: 0,
    skipReasons: [],
    errorCount: 0,
    findingCount: 0,
    fixedCount: 0,
    baselineCount: 0,
  };
  #uncertainCount = 0;
  /** Standard error, if standard output has a diff or a fixed text. */
  readonly #reportStream: OutputStream;
  readonly #hasFiles: boolean;

  constructor(paths: readonly string[], flags: CheckFlags) {
    this.#flags = flags;
    this.#reporterName = flags.reporter ?? (flags.json ? 'json' : 'text');
    this.#reporter = REPORTER_FACTORIES[this.#reporterName]();
    this.#reportStream = flags.diff || (flags.fix && paths.includes(STANDARD_INPUT)) ? process.stderr : process.stdout;
    this.#hasFiles = paths.some((path) => path !== STANDARD_INPUT);
  }

  get exitCode(): number {
    if (this.#summary.errorCount > 0) return EXIT_CODES.error;
    return this.#summary.findingCount > 0 ? EXIT_CODES.findings : EXIT_CODES.clean;
  }

  async reportError(error: unknown, file?: string): Promise<void> {
    this.#summary.errorCount++;
    const message = error instanceof ZhubiError && file ? `${file}: ${error.message}` : getErrorMessage(error);
    const output = this.#reporter.reportError?.(message, file);
    if (output) await writeStream(this.#reportStream, output);
    else printWarning(message);
  }

  reportSkipped(path: string, reason: SkipReason): void {
    this.#summary.skipReasons.push(reason);
    if (this.#flags.verbose) printWarning(`Skipped ${path}: ${reason}.`);
  }

  /** Resolves with false if the reader of standard output has closed it. */
  async reportFile(report: FileReport & { diff?: Buffer }, baselineCount: number): Promise<boolean> {
    const { findings, fixes = [], diff = '' } = report;
    this.#summary.checkedCount++;
    this.#summary.findingCount += findings.length;
    this.#summary.fixedCount += fixes.filter(({ status }) => status === 'fixed').length;
    this.#summary.baselineCount += baselineCount;
    this.#uncertainCount += fixes.filter(({ status }) => status === 'uncertain').length;
    const hasDiffReader = await writeStream(process.stdout, diff);
    const hasReportReader = await writeStream(this.#reportStream, this.#reporter.reportFile(report));
    return this.#reportStream === process.stdout ? hasReportReader : hasDiffReader;
  }

  async finish(): Promise<void> {
    await writeStream(this.#reportStream, this.#reporter.finish?.() ?? '');
    const isJson = this.#reporterName === 'json' || this.#reporterName === 'sarif';
    if (this.#uncertainCount > 0 && !isJson) {
      printWarning(`Uncertain findings not fixed: ${this.#uncertainCount}. Review them with --interactive.`);
    }
    if (this.#hasFiles && !(isJson && this.#reportStream === process.stderr))
      printWarning(formatSummary(this.#summary));
  }
}
