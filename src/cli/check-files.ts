import type { Checker } from '../core/api.ts';
import type { Finding } from '../core/finding.ts';
import type { FindingsCache } from './findings-cache.ts';
import { loadCheckers } from './load-checker.ts';
import { openSourceFile, type OpenOptions } from './open-file.ts';
import type { Project } from './project.ts';
import { STANDARD_INPUT } from './read-text.ts';
import type { SourceFile } from './source-file.ts';
import { clearProgress, showProgress } from './terminal.ts';

export type CheckedFile = { file: string; source: SourceFile; findings: Finding[] } | { file: string; error: unknown };
type OpenedFile = CheckedFile | { file: string; source: SourceFile };

export interface CheckFilesOptions extends OpenOptions {
  project: Project;
  cache?: FindingsCache;
  /** Whether to check each file only after the previous one is reported. */
  isSequential?: boolean;
}

/** Files are checked concurrently, so that their sentences share batches, up to this many characters, bytes or files. */
const [MAX_GROUP_LENGTH, MAX_GROUP_BYTE_COUNT, MAX_GROUP_FILE_COUNT] = [6000, 1 << 20, 256];

async function* openFileGroups(files: readonly string[], options: CheckFilesOptions): AsyncGenerator<OpenedFile[]> {
  let [group, length, byteCount]: [OpenedFile[], number, number] = [[], 0, 0];
  for (const file of files) {
    try {
      const source = await openSourceFile(file, options);
      const findings = options.cache?.getFindings(source);
      group.push(findings ? { file, source, findings } : { file, source });
      length += findings ? 0 : source.text.length;
      byteCount += source.bytes.length;
    } catch (error) {
      group.push({ file, error });
    }
    const isFull =
      length >= MAX_GROUP_LENGTH || byteCount >= MAX_GROUP_BYTE_COUNT || group.length >= MAX_GROUP_FILE_COUNT;
    if (isFull || options.isSequential) {
      yield group;
      [group, length, byteCount] = [[], 0, 0];
    }
  }
  if (group.length > 0) yield group;
}

const isFinished = (opened: OpenedFile): opened is CheckedFile => 'findings' in opened || 'error' in opened;

/** Yields a result for each file, in order. The model is loaded only if a file is not cached; that failure is thrown. */
export async function* checkFiles(files: readonly string[], options: CheckFilesOptions): AsyncGenerator<CheckedFile> {
  const { project, cache } = options;
  let checker: Checker | undefined;
  // A file that is being checked counts as a fraction.
  let finishedCount = 0;

  async function checkFile({ file, source }: { file: string; source: SourceFile }): Promise<CheckedFile> {
    let previousRatio = 0;
    const showFileProgress = (ratio: number): void => {
      finishedCount += ratio - previousRatio;
      previousRatio = ratio;
      showProgress(file, finishedCount / files.length);
    };
    try {
      const findings = await checker!.check(source.text, {
        format: source.format,
        rules: project.rules,
        // A partial result costs a pass over the text.
        onPartial: process.stderr.isTTY ? ({ done }): void => showFileProgress(done) : undefined,
      });
      // A fallback model's findings must not be stored under the key of the requested one.
      if (file !== STANDARD_INPUT && !checker!.info.encoderFailure) cache?.setFindings(source, findings);
      return { file, source, findings };
    } catch (error) {
      return { file, error };
    } finally {
      showFileProgress(1);
    }
  }

  for await (const group of openFileGroups(files, options)) {
    finishedCount += group.filter(isFinished).length;
    if (!group.every(isFinished)) {
      checker ??= (await loadCheckers([project.checkerOptions]))[0];
      showProgress(group[0].file, finishedCount / files.length);
    }
    const results = await Promise.all(group.map(async (opened) => (isFinished(opened) ? opened : checkFile(opened))));
    clearProgress();
    yield* results;
  }
}
