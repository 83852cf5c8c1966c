// Patterns in .gitignore syntax, from Git's files and from `exclude`.
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { isAbsolute, join } from 'node:path';
import type { Ignore } from 'ignore';
import { getErrorMessage } from '../core/errors.ts';
import { decodeFile } from '../formats/decode.ts';
import { getAncestors, getRelativePath } from './paths.ts';

/** Patterns that are relative to `directory`. */
export interface IgnoreScope {
  directory: string;
  matcher: Ignore;
}

export async function createIgnoreScopes(directory: string, patterns: readonly string[] = []): Promise<IgnoreScope[]> {
  if (patterns.length === 0) return [];
  const { default: createMatcher } = await import('ignore');
  // As in Git, case is ignored where the file system usually ignores it.
  const ignorecase = process.platform === 'win32' || process.platform === 'darwin';
  return [{ directory, matcher: createMatcher({ ignorecase, allowRelativePaths: true }).add(patterns) }];
}

/** `scopes` are in ascending order of precedence. */
export function isIgnored(scopes: readonly IgnoreScope[], path: string, isDirectory = false): boolean {
  for (const { directory, matcher } of scopes.toReversed()) {
    const relativePath = getRelativePath(directory, path);
    if (/^(?:\.\.(?:\/|$)|$)/.test(relativePath) || isAbsolute(relativePath)) continue;
    const { ignored, unignored } = matcher.test(isDirectory ? `${relativePath}/` : relativePath);
    if (ignored || unignored) return ignored;
  }
  return false;
}

export async function readIgnoreFile(directory: string, name = '.gitignore'): Promise<IgnoreScope[]> {
  const path = join(directory, name);
  if (!existsSync(path)) return [];
  const bytes = await readFile(path).catch((cause: unknown) => {
    throw new Error(`Could not read ${path} (${getErrorMessage(cause)}).`, { cause });
  });
  const decoded = await decodeFile(bytes);
  return createIgnoreScopes(directory, ('text' in decoded ? decoded.text : bytes.toString()).split(/\r?\n/));
}

/** The Git patterns that apply to the entries of `directory`, apart from those of its own .gitignore. */
export async function readInheritedIgnoreFiles(directory: string): Promise<IgnoreScope[]> {
  const ancestors = getAncestors(directory);
  const rootIndex = ancestors.findIndex((ancestor) => existsSync(join(ancestor, '.git')));
  // Outside a repository, as in an exported archive, the working directory takes the place of its root.
  const lastIndex = rootIndex >= 0 ? rootIndex : ancestors.indexOf(process.cwd());
  if (lastIndex < 0) return [];
  const scopes = await Promise.all([
    readIgnoreFile(ancestors[lastIndex], '.git/info/exclude'),
    ...ancestors
      .slice(1, lastIndex + 1)
      .reverse()
      .map((ancestor) => readIgnoreFile(ancestor)),
  ]);
  // An ignored directory that is named as an argument is checked.
  return scopes.flat().filter((scope) => !isIgnored([scope], directory, true));
}
