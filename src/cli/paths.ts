import { dirname, relative, resolve, sep } from 'node:path';

/** The path of `file` from `directory`, with forward slashes. */
export const getRelativePath = (directory: string, file: string): string =>
  relative(directory, file).replaceAll(sep, '/');

/** The absolute path of `directory`, and of each of its ancestors up to the root. */
export function getAncestors(directory: string): string[] {
  const ancestors = [resolve(directory)];
  while (dirname(ancestors.at(-1)!) !== ancestors.at(-1)) ancestors.push(dirname(ancestors.at(-1)!));
  return ancestors;
}
