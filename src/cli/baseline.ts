// Known findings, which do not fail a run. One is identified by its file and nearby text, so that it may move.
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as v from 'valibot';
import type { Finding } from '../core/api.ts';
import { getContext } from '../core/line-column.ts';
import { readJsonFile } from './json-file.ts';
import { getRelativePath } from './paths.ts';
import { STANDARD_INPUT } from './read-text.ts';
import type { SourceFile } from './source-file.ts';
import { writeFileSafely } from './write-file.ts';

const BASELINE_SCHEMA = v.object({ version: v.literal(1), files: v.record(v.string(), v.array(v.string())) });
/** In code points, on each side. A longer context would make more edits of the surrounding text change an entry. */
const CONTEXT_LENGTH = 3;

function createEntry(text: string, finding: Finding): string {
  const { before, after } = getContext(text, finding);
  const [prefix, suffix] = [[...before].slice(-CONTEXT_LENGTH), [...after].slice(0, CONTEXT_LENGTH)];
  return `${prefix.join('')}[${finding.text}]${suffix.join('')}`.replace(/\s+/g, ' ').trim();
}

export class Baseline {
  readonly #path: string;
  /** By path from the baseline's directory. An entry is repeated for each occurrence. */
  readonly #entries: Map<string, string[]>;

  private constructor(path: string, entries: Record<string, string[]>) {
    this.#path = path;
    this.#entries = new Map(Object.entries(entries));
  }

  static async read(path: string, mayBeMissing = false): Promise<Baseline> {
    if (existsSync(path)) return new Baseline(path, (await readJsonFile(path, BASELINE_SCHEMA)).files);
    if (mayBeMissing) return new Baseline(path, {});
    throw new Error(`The baseline ${path} does not exist. Create it with --update-baseline.`);
  }

  /** The findings that the baseline does not have. */
  filterFindings<T extends Finding>({ file, text }: Pick<SourceFile, 'file' | 'text'>, findings: readonly T[]): T[] {
    const occurrences = Map.groupBy(this.#entries.get(this.#getKey(file)) ?? [], (entry) => entry);
    return findings.filter((finding) => occurrences.get(createEntry(text, finding))?.pop() === undefined);
  }

  setFindings({ file, text }: SourceFile, findings: readonly Finding[]): void {
    this.#entries.set(
      this.#getKey(file),
      findings.map((finding) => createEntry(text, finding)),
    );
  }

  /** Keeps the entries of the files that were not checked, unless they no longer exist. */
  async write(): Promise<void> {
    const files = [...this.#entries]
      .filter(
        ([key, entries]) =>
          entries.length > 0 && (key === STANDARD_INPUT || existsSync(join(dirname(this.#path), key))),
      )
      .sort(([a], [b]) => (a < b ? -1 : 1));
    const contents = { version: 1, files: Object.fromEntries(files) };
    await writeFileSafely(this.#path, Buffer.from(`${JSON.stringify(contents, null, 2)}\n`));
  }

  #getKey(file: string): string {
    return file === STANDARD_INPUT ? file : getRelativePath(dirname(this.#path), file);
  }
}
