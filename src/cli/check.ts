import { resolve } from 'node:path';
import { getErrorMessage } from '../core/errors.ts';
import type { Baseline } from './baseline.ts';
import { checkFiles } from './check-files.ts';
import { isFixRequested, type CheckFlags } from './check-flags.ts';
import { CheckOutput } from './check-output.ts';
import { FindingsCache } from './findings-cache.ts';
import { fixFile, type FixResult } from './fix.ts';
import { listFiles } from './list-files.ts';
import { loadProject, type Project } from './project.ts';
import { STANDARD_INPUT } from './read-text.ts';
import { printWarning } from './terminal.ts';

function validateFlags(paths: string[], flags: CheckFlags): void {
  if (flags.interactive && [...paths, flags.dictionary].includes(STANDARD_INPUT)) {
    throw new Error('--interactive reads answers from standard input, so the input must be files.');
  }
  if (flags.minProbability !== undefined && !isFixRequested(flags)) {
    throw new Error('--min-probability requires --fix or --diff.');
  }
}

async function loadBaseline({ baselineFile }: Project, { updateBaseline }: CheckFlags): Promise<Baseline | undefined> {
  if (baselineFile) return (await import('./baseline.ts')).Baseline.read(baselineFile, updateBaseline);
  if (updateBaseline) throw new Error('--update-baseline requires --baseline, or "baseline" in the config file.');
  return undefined;
}

/** Reports the paths that are skipped or cannot be listed, and resolves with the others. */
async function selectFiles(
  paths: string[],
  project: Project,
  flags: CheckFlags,
  output: CheckOutput,
): Promise<string[]> {
  const files: string[] = [];
  for (const { path, skipReason, error } of await listFiles(paths, { ...project, usesGitignore: flags.gitignore })) {
    if (error) await output.reportError(error);
    else if (skipReason) output.reportSkipped(path, skipReason);
    else if (project.settingsFiles.has(resolve(path))) output.reportSkipped(path, 'excluded');
    else files.push(path);
  }
  return files;
}

/** Resolves with the exit code. A file that fails does not stop the others. */
export async function runCheck(pathArguments: string[], flags: CheckFlags): Promise<number> {
  const paths = pathArguments.length > 0 ? pathArguments : [STANDARD_INPUT];
  validateFlags(paths, flags);
  const project = await loadProject(flags, '.');
  const baseline = await loadBaseline(project, flags);
  const output = new CheckOutput(paths, flags);
  const files = await selectFiles(paths, project, flags, output);
  const usesCache = flags.cache && files.some((file) => file !== STANDARD_INPUT);
  const cache = usesCache ? await FindingsCache.open(project, flags.cacheDirectory) : undefined;
  const writesFiles = (isFixRequested(flags) && !flags.diff) || flags.comments || flags.updateBaseline;
  const prompt = flags.interactive ? new (await import('./interactive.ts')).FixPrompt() : undefined;
  let remainingCount = files.length;
  try {
    for await (const result of checkFiles(files, { ...flags, project, cache, isSequential: flags.interactive })) {
      remainingCount--;
      if ('error' in result) {
        await output.reportError(result.error, result.file);
        continue;
      }
      const { source } = result;
      if (flags.updateBaseline) baseline!.setFindings(source, result.findings);
      const findings = baseline?.filterFindings(source, result.findings) ?? result.findings;
      const isEdited = isFixRequested(flags) || (flags.comments && source.acceptsComments);
      const fixResult: FixResult = isEdited ? await fixFile(source, findings, flags, prompt) : {};
      if (fixResult.writeError) await output.reportError(fixResult.writeError, source.file);
      const hasReader = await output.reportFile(
        { source, findings, ...fixResult },
        result.findings.length - findings.length,
      );
      // A closed pipe ends the report, but the remaining files must still be fixed.
      if (prompt?.hasQuit || (!hasReader && !writesFiles)) break;
    }
  } finally {
    prompt?.close();
  }
  if (prompt?.hasQuit && remainingCount > 0) {
    await output.reportError(`Quit with ${remainingCount} of ${files.length} files not checked.`);
  }
  if (flags.updateBaseline) await baseline!.write();
  // The default directory may be read-only, as in a container. That only makes the next run slower.
  await cache?.write().catch((error: unknown) => {
    if (flags.cacheDirectory || flags.verbose) printWarning(`The cache was not saved: ${getErrorMessage(error)}`);
  });
  await output.finish();
  return output.exitCode;
}
