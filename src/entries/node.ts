// The package's entry in Node: the engine, on the calling thread.
import { pathToFileURL } from 'node:url';
import { nodePlatform } from '../inference/node-platform.ts';
import type { Checker, CheckerInfo, CheckerOptions } from '../core/api.ts';
import { Checkers } from '../engine/checkers.ts';
import { resolveCheckOptions, resolveSettings } from '../core/settings.ts';

export * from '../core/api.ts';

const checkers = new Checkers(nodePlatform);

const resolveUrl = (directory: string): URL =>
  /^(?:file|https?):/.test(directory) ? new URL(directory) : pathToFileURL(directory);

/** Loads a model, and resolves once it is ready to check. */
export async function createChecker(options?: CheckerOptions | null): Promise<Checker> {
  const checker = await checkers.open(resolveSettings(options, ZHUBI_DEFAULT_ASSETS, resolveUrl), options?.onProgress);
  return {
    get info(): CheckerInfo {
      return checker.info;
    },
    check: async (text, checkOptions) => checker.check(text, resolveCheckOptions(checkOptions)),
    dispose: () => checker.dispose(),
  };
}
