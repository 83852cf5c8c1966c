import type { Checker, CheckerInfo, CheckerOptions, Progress } from '../core/api.ts';
import { assertCheckable } from '../core/limits.ts';
import { resolveCheckOptions, resolveSettings, type Settings } from '../core/settings.ts';
import { createDisposedError, ZhubiError } from '../core/errors.ts';
import { Connection } from './connection.ts';
import type { Update } from './protocol.ts';

/** The worker that new checkers use, by script URL. A worker is terminated when its last checker is disposed. */
const workers = new Map<string, { connection: Connection; checkerCount: number }>();

export const resolveBrowserSettings = (options?: CheckerOptions | null): Settings =>
  resolveSettings(
    options,
    ZHUBI_DEFAULT_ASSETS,
    (path) => new URL(path, typeof document === 'undefined' ? location.href : document.baseURI),
  );

/** `onFallbackReady` receives a `check` function that uses the fallback checker while the model downloads. */
export async function openInWorker(
  settings: Settings,
  onProgress?: (progress: Progress) => void,
  onFallbackReady?: (check: Checker['check']) => void,
): Promise<Checker> {
  const script = new URL('worker.js', settings.assets).href;
  let worker = workers.get(script);
  if (!worker || worker.connection.closeReason)
    workers.set(script, (worker = { connection: new Connection(script), checkerCount: 0 }));
  const { connection } = worker;
  const id = connection.allocateId();
  let isDisposed = false;
  worker.checkerCount++;

  const evictWorker = (): void => {
    if (workers.get(script) === worker) workers.delete(script);
  };
  const dispose = (): void => {
    if (isDisposed) return;
    isDisposed = true;
    connection.send({ type: 'dispose', id });
    if (--worker.checkerCount > 0) return;
    connection.close(createDisposedError());
    evictWorker();
  };
  const rethrow = (error: unknown): never => {
    // A worker caches failed imports and a failed runtime, so a retry needs a new one. Open checkers keep this one.
    if (error instanceof ZhubiError && error.code !== 'option' && error.code !== 'input') evictWorker();
    throw error;
  };

  let info: CheckerInfo;
  const check: Checker['check'] = async (text, checkOptions) => {
    const { signal, onPartial, ...options } = resolveCheckOptions(checkOptions);
    if (isDisposed) throw createDisposedError();
    assertCheckable(text);
    const job = { type: 'check', checker: id, text, options, reportsPartials: Boolean(onPartial) } as const;
    const result = await connection
      .run(connection.allocateId(), job, (update) => update.type === 'partial' && onPartial?.(update.result), signal)
      .catch(rethrow);
    info = result.info;
    return result.findings;
  };
  const onUpdate = (update: Update): void => {
    if (update.type === 'progress') onProgress?.(update.progress);
    else if (update.type === 'fallback-ready') onFallbackReady?.(check);
  };

  try {
    ({ info } = await connection.run(id, { type: 'open', settings, version: ZHUBI_BUILD_ID }, onUpdate).catch(rethrow));
  } catch (error) {
    dispose();
    throw error;
  }
  return {
    get info(): CheckerInfo {
      return info;
    },
    check,
    dispose,
  };
}
