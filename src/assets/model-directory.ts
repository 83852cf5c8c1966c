import { getTotalBytes, getVersionedUrl, type FileEntry, type Manifest } from './manifest.ts';
import { parseManifest } from './parse-manifest.ts';
import type { Progress } from '../core/api.ts';
import type { Bytes, Files } from './files.ts';
import { createCorruptFileError, loadFile, readFileOrThrow } from './stored-file.ts';

/** For the URL of an entry that `readDerived` stored, returns that of its first source. Any other is unchanged. */
export const getSourceUrl = (url: string): string => url.replace(/\.derived(\?\w+).*/, '$1');

/** A model's files: fetched or taken from the store, verified, and decompressed. */
export class ModelDirectory {
  /** The manifest's URL. */
  readonly url: URL;
  readonly manifest: Manifest;
  readonly #files: Files;
  onProgress?: (progress: Progress) => void;
  readonly #loadedBytes = new Map<string, number>();

  constructor(url: URL, manifest: Manifest, files: Files) {
    this.url = url;
    this.manifest = manifest;
    this.#files = files;
  }

  static async open(baseUrl: URL, files: Files): Promise<ModelDirectory> {
    const url = new URL('manifest.json', baseUrl);
    return new ModelDirectory(url, parseManifest(await readFileOrThrow(files, url), url), files);
  }

  hasFile(name: string): boolean {
    return name in this.manifest.files;
  }

  /** Whether the encoder's weights are in the store already. */
  async isStored(): Promise<boolean> {
    const urls = (this.manifest.encoder?.weights ?? []).map((name) => getVersionedUrl(this.#getEntry(name), this.url));
    return (await Promise.all(urls.map(async (url) => this.#files.store?.has(url)))).every(Boolean);
  }

  async readBytes(name: string): Promise<Bytes> {
    const entry = this.#getEntry(name);
    const bytes = await loadFile(this.#files, entry, this.url, (count) =>
      this.#reportProgress(name, Math.min(count, entry.bytes)),
    );
    this.#reportProgress(name, entry.bytes);
    return bytes;
  }

  /** What `derive` turns the file `sources[0]` into, with the help of the rest. It is stored until one changes. */
  async readDerived(sources: string[], derive: () => Promise<Bytes>): Promise<Bytes> {
    const entries = sources.map((name) => this.#getEntry(name));
    const versions = entries.map(({ sha256 }) => sha256.slice(0, 16));
    const url = new URL(`${entries[0].path}.derived?${versions.join()}`, this.url);
    const stored = await this.#files.store?.getChecked(url);
    if (stored) this.#reportProgress(sources[0], entries[0].bytes);
    const bytes = stored ?? (await derive());
    if (!stored) await this.#files.store?.putChecked(url, bytes);
    return bytes;
  }

  async readJson<T>(name: string): Promise<T> {
    return JSON.parse(new TextDecoder().decode(await this.readBytes(name))) as T;
  }

  #getEntry(name: string): FileEntry {
    const entry = this.manifest.files[name];
    if (!entry) throw createCorruptFileError(this.url, `does not list "${name}"`);
    return entry;
  }

  #reportProgress(name: string, byteCount: number): void {
    this.#loadedBytes.set(name, byteCount);
    const loaded = [...this.#loadedBytes.values()].reduce((sum, bytes) => sum + bytes);
    this.onProgress?.({ loaded, total: getTotalBytes(this.manifest) });
  }
}
