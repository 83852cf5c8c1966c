import type { Bytes, Store } from './files.ts';

export const STORE_NAME = 'zhubi-models';
/** The tab that holds a lock may be frozen. */
const LOCK_TIMEOUT_MS = 120_000;

/** Storage can be missing, blocked or full. Checking then goes on without it. */
async function withCache<T>(use: (cache: Cache) => Promise<T>): Promise<T | undefined> {
  try {
    return await use(await caches.open(STORE_NAME));
  } catch {
    return undefined;
  }
}

const CHECKSUM = 'Zhubi-Checksum';
const computeChecksum = async (bytes: Bytes): Promise<string> =>
  new Uint32Array(await crypto.subtle.digest('SHA-256', bytes)).join();
const readBody = async (response: Response): Promise<Bytes> => new Uint8Array(await response.arrayBuffer());

async function replace(cache: Cache, url: URL, response: Response): Promise<void> {
  await cache.delete(url, { ignoreSearch: true });
  await cache.put(url, response);
}

/** A URL's query is the file's version, and a new version replaces the old. */
export const browserStore: Store = {
  has: async (url) => (await withCache((cache) => cache.match(url))) !== undefined,
  get: (url) =>
    withCache(async (cache) => {
      const response = await cache.match(url);
      return response && readBody(response);
    }),
  put: (url, bytes) => withCache((cache) => replace(cache, url, new Response(bytes))),
  getChecked: (url) =>
    withCache(async (cache) => {
      const response = await cache.match(url);
      const bytes = response && (await readBody(response));
      return bytes && (await computeChecksum(bytes)) === response.headers.get(CHECKSUM) ? bytes : undefined;
    }),
  putChecked: (url, bytes) =>
    withCache(async (cache) =>
      replace(cache, url, new Response(bytes, { headers: { [CHECKSUM]: await computeChecksum(bytes) } })),
    ),
  async runLocked(url, job) {
    let hasStarted = false;
    try {
      const signal = AbortSignal.timeout(LOCK_TIMEOUT_MS);
      return await navigator.locks.request(url.href, { signal }, () => ((hasStarted = true), job()));
    } catch (error) {
      // Pages on plain HTTP, and sandboxed ones, have no locks.
      if (hasStarted) throw error;
      return job();
    }
  },
};
