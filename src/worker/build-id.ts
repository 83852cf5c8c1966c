// Runs in Node, at build time.
import { createHash } from 'node:crypto';
import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Directories of `src/` that are in neither the page's script nor the worker. */
const EXCLUDED_DIRECTORIES = ['app', 'cli', 'eval', 'examples', 'extension'];

/**
 * Returns `version+hash`, where the hash covers the sources of the page's script and the worker. `version` alone is
 * not sufficient: installs from a git URL have the same one at every commit.
 */
export function computeBuildId(version: string, sourceDirectory: string): string {
  const hash = createHash('sha256');
  const paths = globSync('**/*.ts', { cwd: sourceDirectory, exclude: EXCLUDED_DIRECTORIES });
  for (const path of paths.toSorted()) hash.update(readFileSync(join(sourceDirectory, path)));
  return `${version}+${hash.digest('hex').slice(0, 8)}`;
}
