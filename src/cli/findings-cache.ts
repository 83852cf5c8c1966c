// The findings of earlier runs, by file. An entry is valid for one text, format, build, model and set of options.
import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import getUserPaths from 'env-paths';
import { resolveSettings } from '../core/settings.ts';
import type { Finding } from '../core/finding.ts';
import { getRelativePath } from './paths.ts';
import type { Project } from './project.ts';
import type { SourceFile } from './source-file.ts';
import { writeFileSafely } from './write-file.ts';

interface CacheEntry {
  key: string;
  findings: Finding[];
}

/** In the user's cache directory, the file of a project that has not changed for this long is deleted. */
const MAX_AGE_MS = 30 * 24 * 60 * 60 * 1000;

const computeHash = (text: string): string => hash('sha256', text);

/** The first line is the hash of the second. A missing or corrupt file is an empty cache. */
async function readEntries(path: string): Promise<[string, CacheEntry][]> {
  const [checksum, json = ''] = (await readFile(path, 'utf8').catch(() => '')).split('\n');
  return checksum === computeHash(json) ? (JSON.parse(json) as [string, CacheEntry][]) : [];
}

async function deleteExpiredFiles(directory: string): Promise<void> {
  for (const name of await readdir(directory)) {
    const path = join(directory, name);
    if (name.endsWith('.cache') && Date.now() - (await stat(path)).mtimeMs > MAX_AGE_MS) await rm(path);
  }
}

export class FindingsCache {
  readonly #path: string;
  readonly #projectDirectory: string;
  readonly #settingsHash: string;
  readonly #entries: Map<string, CacheEntry>;
  #hasChanged = false;

  private constructor(path: string, projectDirectory: string, settingsHash: string, entries: [string, CacheEntry][]) {
    this.#path = path;
    this.#projectDirectory = projectDirectory;
    this.#settingsHash = settingsHash;
    this.#entries = new Map(entries);
  }

  /** Resolves with undefined if the model's manifest, which holds the hashes of its files, is not a local file. */
  static async open(
    { directory, checkerOptions, rules }: Project,
    cacheDirectory?: string,
  ): Promise<FindingsCache | undefined> {
    const { model, sensitivity, dictionary } = resolveSettings(checkerOptions, ZHUBI_DEFAULT_ASSETS, (path) =>
      URL.parse(path)?.protocol === 'file:' ? new URL(path) : pathToFileURL(path),
    );
    const manifest = await readFile(new URL('manifest.json', model), 'utf8').catch(() => undefined);
    if (manifest === undefined) return undefined;
    const settingsHash = computeHash(JSON.stringify([ZHUBI_BUILD_ID, manifest, sensitivity, dictionary, rules ?? []]));
    const path = cacheDirectory
      ? join(cacheDirectory, 'zhubi.cache')
      : join(getUserPaths('zhubi', { suffix: '' }).cache, `${computeHash(directory)}.cache`);
    return new FindingsCache(path, directory, settingsHash, await readEntries(path));
  }

  getFindings(source: SourceFile): Finding[] | undefined {
    const entry = this.#entries.get(getRelativePath(this.#projectDirectory, source.file));
    return entry && entry.key === this.#computeKey(source) ? entry.findings : undefined;
  }

  setFindings(source: SourceFile, findings: Finding[]): void {
    this.#entries.set(getRelativePath(this.#projectDirectory, source.file), {
      key: this.#computeKey(source),
      findings,
    });
    this.#hasChanged = true;
  }

  async write(): Promise<void> {
    if (!this.#hasChanged) return;
    const json = JSON.stringify([...this.#entries].filter(([file]) => existsSync(join(this.#projectDirectory, file))));
    const directory = dirname(this.#path);
    const isNewFile = !existsSync(this.#path);
    // Findings quote the user's text.
    await mkdir(directory, { recursive: true, mode: 0o700 });
    await writeFileSafely(this.#path, Buffer.from(`${computeHash(json)}\n${json}`));
    if (isNewFile && directory === getUserPaths('zhubi', { suffix: '' }).cache) await deleteExpiredFiles(directory);
  }

  #computeKey({ format, text }: SourceFile): string {
    return computeHash(`${this.#settingsHash} ${format} ${text}`);
  }
}
