import { readFile, stat } from 'node:fs/promises';
import type { Finding } from '../core/api.ts';
import { isFixRequested, SAFE_FIX_PROBABILITY, type CheckFlags } from './check-flags.ts';
import type { FixPrompt } from './interactive.ts';
import { writeStream } from './output-stream.ts';
import { STANDARD_INPUT } from './read-text.ts';
import type { Fix, FixStatus, FixWriter, SourceFile } from './source-file.ts';
import { writeFileSafely } from './write-file.ts';

export interface FixResult {
  /** One entry for each finding, if fixes were requested. */
  fixes?: Fix[];
  diff?: Buffer;
  writeError?: unknown;
}

/** Selects each first suggestion whose probability is at least `minProbability`. */
export const selectSafeFixes = (writer: FixWriter, findings: readonly Finding[], minProbability: number): Fix[] =>
  findings.map((finding) => {
    const [suggestion] = finding.suggestions;
    return suggestion.probability >= minProbability ? writer.createFix(finding, suggestion) : { status: 'uncertain' };
  });

const setAppliedStatus = (fixes: Fix[] | undefined, status: FixStatus): Fix[] | undefined =>
  fixes?.map((fix) => (fix.status === 'fixed' ? { ...fix, status } : fix));

/** Replaces the contents of the file, or writes to standard output if it is standard input. */
async function writeFixedFile({ file, bytes: originalBytes }: SourceFile, bytes: Buffer): Promise<void> {
  if (file === STANDARD_INPUT) {
    if (await writeStream(process.stdout, bytes)) return;
    throw new Error('Standard output was closed before the fixed text was written.');
  }
  if (bytes.equals(originalBytes)) return;
  if (!(await stat(file)).isFile()) throw new Error(`${file} is not a regular file, so it was not fixed.`);
  const currentBytes = await readFile(file);
  // The file was fixed through another link in this run.
  if (currentBytes.equals(bytes)) return;
  if (!currentBytes.equals(originalBytes)) {
    throw new Error(`${file} changed while it was being checked, so it was not fixed.`);
  }
  await writeFileSafely(file, bytes);
}

/** Selects the fixes, and writes them and any comments, or their diff. */
export async function fixFile(
  source: SourceFile,
  findings: readonly Finding[],
  flags: CheckFlags,
  prompt?: FixPrompt,
): Promise<FixResult> {
  const writer = await source.loadFixWriter();
  const minProbability = flags.minProbability ?? SAFE_FIX_PROBABILITY;
  let fixes: Fix[] | undefined;
  if (prompt) fixes = await prompt.selectFixes(source, writer, findings);
  else if (isFixRequested(flags)) fixes = selectSafeFixes(writer, findings, minProbability);
  if (flags.diff && !writer.formatDiff) return { fixes: setAppliedStatus(fixes, 'unsupported') };
  try {
    const bytes = await writer.applyFixes(findings, fixes ?? []);
    if (flags.diff) {
      return { fixes: setAppliedStatus(fixes, 'in-diff'), diff: writer.formatDiff!(bytes, process.stdout.isTTY) };
    }
    await writeFixedFile(source, bytes);
    return { fixes };
  } catch (writeError) {
    return { fixes: setAppliedStatus(fixes, 'write-failed'), writeError };
  }
}
