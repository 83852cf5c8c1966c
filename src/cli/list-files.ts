import { statSync, type Dirent, type Stats } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join, resolve, sep } from 'node:path';
import { getErrorMessage } from '../core/errors.ts';
import { getFileKind, KNOWN_EXTENSIONS } from './file-kinds.ts';
import { isIgnored, readIgnoreFile, readInheritedIgnoreFiles, type IgnoreScope } from './ignore-rules.ts';
import { getRelativePath } from './paths.ts';
import { STANDARD_INPUT } from './read-text.ts';

export type SkipReason = 'ignored by Git' | 'excluded' | 'of an unknown format';

/** A file to check, unless it has `skipReason` or `error`. */
export interface ListedPath {
  path: string;
  skipReason?: SkipReason;
  error?: unknown;
}

export interface ListOptions {
  excludes: readonly IgnoreScope[];
  usesGitignore: boolean;
}

interface WalkOptions extends ListOptions {
  /** Whether a file is among those that the argument names. */
  isMatch: (path: string) => boolean;
  /** Whether a matching file is checked whatever its extension. */
  acceptsAnyExtension: boolean;
  maxDepth: number;
}

/** Word creates a `~$` file beside each open document. */
const UNLISTED_NAME = /^\.|^~\$|^node_modules$/;

function getStats(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    // The cause is reported when the file is read.
    return undefined;
  }
}

function describeFile(path: string, entry: Dirent, { acceptsAnyExtension }: WalkOptions): ListedPath {
  if (!acceptsAnyExtension && !getFileKind(path)) return { path, skipReason: 'of an unknown format' };
  // Reading a FIFO or a device may block forever.
  const stats = entry.isSymbolicLink() ? getStats(path) : entry;
  return !stats || stats.isFile() ? { path } : { path, error: `${path} is not a regular file, so it was not checked.` };
}

/** Not a glob library's walk: those skip an unreadable directory silently, which would look like a clean one. */
async function* walkDirectory(
  directory: string,
  inheritedScopes: readonly IgnoreScope[],
  options: WalkOptions,
): AsyncGenerator<ListedPath, void, undefined> {
  let [entries, scopes]: [Dirent[], readonly IgnoreScope[]] = [[], inheritedScopes];
  try {
    if (options.usesGitignore) scopes = [...scopes, ...(await readIgnoreFile(directory))];
    entries = await readdir(directory, { withFileTypes: true });
  } catch (cause) {
    yield { path: directory, error: `Could not read the directory ${directory} (${getErrorMessage(cause)}).` };
  }
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const [path, isDirectory] = [join(directory, entry.name), entry.isDirectory()];
    if (UNLISTED_NAME.test(entry.name) || (isDirectory ? options.maxDepth <= 1 : !options.isMatch(path))) continue;
    if (isIgnored(options.excludes, path, isDirectory)) yield { path, skipReason: 'excluded' };
    else if (isIgnored(scopes, path, isDirectory)) yield { path, skipReason: 'ignored by Git' };
    else if (isDirectory) yield* walkDirectory(path, scopes, { ...options, maxDepth: options.maxDepth - 1 });
    else yield describeFile(path, entry, options);
  }
}

async function searchDirectory(directory: string, options: WalkOptions): Promise<ListedPath[]> {
  const scopes = options.usesGitignore ? await readInheritedIgnoreFiles(directory) : [];
  const listed: ListedPath[] = [];
  for await (const entry of walkDirectory(directory, scopes, options)) listed.push(entry);
  return listed;
}

/** Resolves with undefined if `pattern` has no glob syntax. */
async function expandGlob(pattern: string, options: ListOptions): Promise<ListedPath[] | undefined> {
  const { default: picomatch } = await import('picomatch');
  const { base, glob, isGlob, negated } = picomatch.scan(pattern.replaceAll(sep, '/'));
  if (negated) throw new Error(`The glob ${pattern} is negated. Use --exclude instead.`);
  if (!isGlob) return undefined;
  const matchGlob = picomatch(glob);
  return searchDirectory(base || '.', {
    ...options,
    isMatch: (path) => matchGlob(getRelativePath(base, path)),
    acceptsAnyExtension: /\.[^/*]+$/.test(glob),
    maxDepth: glob.includes('**') ? Infinity : glob.split('/').length,
  });
}

async function listArgument(path: string, options: ListOptions): Promise<ListedPath[]> {
  if (path === STANDARD_INPUT) return [{ path }];
  const stats = getStats(path);
  if (isIgnored(options.excludes, path, stats?.isDirectory()) && stats) return [{ path, skipReason: 'excluded' }];
  const listed = stats?.isDirectory()
    ? await searchDirectory(path, { ...options, isMatch: () => true, acceptsAnyExtension: false, maxDepth: Infinity })
    : !stats && (await expandGlob(path, options));
  if (!listed) return [{ path }];
  if (listed.some(({ skipReason }) => !skipReason)) return listed;
  const error = stats
    ? `The directory ${path} holds no files to check. The known extensions are: ${KNOWN_EXTENSIONS.join(', ')}.`
    : `The glob ${path} matches no files to check.`;
  return [...listed, { path, error }];
}

/** Expands files, directories and globs. Each path is listed once, and is skipped only if every argument skips it. */
export async function listFiles(paths: readonly string[], options: ListOptions): Promise<ListedPath[]> {
  const listed = new Map<string, ListedPath>();
  for (const path of paths) {
    for (const entry of await listArgument(path, options)) {
      const key = resolve(entry.path);
      if (!listed.has(key) || listed.get(key)!.skipReason) listed.set(key, entry);
    }
  }
  return [...listed.values()];
}
