import { mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Keeps the command line's cache out of the user's own, and empty at the start of each run. */
export default function useTemporaryCacheDirectory() {
  const { path, remove } = mkdtempDisposableSync(join(tmpdir(), 'zhubi-cache-'));
  process.env.XDG_CACHE_HOME = path;
  return remove;
}
