// The service worker's access to the cache of model and runtime files, which the checker also reads and writes.
import { browserFiles } from '../../assets/browser-files.ts';
import { STORE_NAME } from '../../assets/browser-store.ts';
import { getVersionedUrl, type FileEntry } from '../../assets/manifest.ts';
import { getSourceUrl } from '../../assets/model-directory.ts';
import { fetchVerified } from '../../assets/stored-file.ts';
import type { ModelUsage, OfflineFiles } from './files.ts';

/** A path inside another copy of the editor or of the asset directory, hosted in a subdirectory of this one. */
const NESTED_SCOPE_PATTERN = /^(?!(?:models|runtime)\/).+\/(?:models|runtime)\//;

/** The entries of one scope. The cache itself is shared by every copy of zhubi on the origin. */
export class ModelCache {
  readonly #files: OfflineFiles;
  readonly #scope: string;

  /** `scope` is the URL of the editor's directory. */
  constructor(files: OfflineFiles, scope: string) {
    this.#files = files;
    this.#scope = scope;
  }

  /** Infers the usage from the directories of the cached files, because file names change between releases. */
  async detectUsage(): Promise<ModelUsage | undefined> {
    const paths = (await this.#listEntries()).map(({ path }) => path);
    const isCached = (directory: string): boolean => paths.some((path) => path.startsWith(directory));
    if (!isCached('models/')) return undefined;
    return {
      model: isCached('models/standard/') ? 'standard' : 'lite',
      usesGpu: paths.some((path) => path.startsWith('runtime/') && path !== this.#files.runtimes.wasm.path),
    };
  }

  /** Caches the missing files for `usage`. Other versions stay, because the previous release may still read them. */
  async cacheFiles({ model, usesGpu }: ModelUsage): Promise<void> {
    const { models, runtimes } = this.#files;
    // `lite` and WASM are the fallbacks of `standard` and WebGPU.
    const files = [...models.lite, runtimes.wasm, ...models[model], ...(usesGpu ? [runtimes.webgpu] : [])];
    const cache = await caches.open(STORE_NAME);
    for (const file of files) {
      const url = this.#getUrl(file);
      if (!(await cache.match(url))) await cache.put(url, new Response(await fetchVerified(browserFiles, file, url)));
    }
  }

  /** Deletes every entry in the scope that this release does not list, and that is not derived from one that it does. */
  async deleteUnlistedFiles(): Promise<void> {
    const { models, runtimes } = this.#files;
    const listedFiles = [...Object.values(models).flat(), ...Object.values(runtimes)];
    const listedUrls = new Set(listedFiles.map((file) => this.#getUrl(file).href));
    const cache = await caches.open(STORE_NAME);
    for (const { request } of await this.#listEntries()) {
      if (!listedUrls.has(getSourceUrl(request.url))) await cache.delete(request);
    }
  }

  #getUrl(file: FileEntry): URL {
    return getVersionedUrl(file, this.#scope);
  }

  async #listEntries(): Promise<{ request: Request; path: string }[]> {
    const requests = await (await caches.open(STORE_NAME)).keys();
    return requests
      .filter(({ url }) => url.startsWith(this.#scope))
      .map((request) => ({ request, path: request.url.slice(this.#scope.length).split('?')[0] }))
      .filter(({ path }) => !NESTED_SCOPE_PATTERN.test(path));
  }
}
