// The package's entry in browsers: the engine, in a worker.
import type { Checker, CheckerOptions } from '../core/api.ts';
import { resolveBrowserSettings, openInWorker } from '../worker/client.ts';

export * from '../core/api.ts';

/** Loads a model in a worker, and resolves once it is ready to check. */
export async function createChecker(options?: CheckerOptions | null): Promise<Checker> {
  return openInWorker(resolveBrowserSettings(options), options?.onProgress);
}
