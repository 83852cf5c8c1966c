import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { constants, gunzipSync, gzipSync } from 'node:zlib';
import type { Result } from '../../src/cli/eval-report.ts';
import { splitLines } from '../../src/eval/pairs.ts';
import { Vocabulary, type VocabularyFile } from '../../src/text/vocabulary.ts';

const MODELS_DIRECTORY = join(import.meta.dirname, '..');

/** The public data sets; docs/training.md gives the layout. */
export const getDataPath = (...parts: string[]): string => join(MODELS_DIRECTORY, 'data', ...parts);
/** Intermediate files, which the scripts can regenerate. */
export const getWorkPath = (...parts: string[]): string => join(MODELS_DIRECTORY, 'work', ...parts);
export const getAssetPath = (...parts: string[]): string => join(MODELS_DIRECTORY, '../public/models', ...parts);

export const getPapersPath = (...parts: string[]): string => join(MODELS_DIRECTORY, 'papers', ...parts);

export const readLines = (path: string): string[] => splitLines(readFileSync(path, 'utf8'));
export const readColumns = (path: string): string[][] => readLines(path).map((line) => line.trim().split(/\s+/));
/** Parses the output of `zhubi eval --json`. */
export const readResults = (path: string): Result[] => readLines(path).map((line) => JSON.parse(line) as Result);

export function writeFile(path: string, contents: string | NodeJS.ArrayBufferView): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, contents);
}

/** Writes a gzipped file under public/models. */
export function writeModelAsset(name: string, contents: string | Uint8Array): void {
  // Matching strings only costs bits in a stream of unrelated small integers, such as a trie.
  const strategy = typeof contents === 'string' ? constants.Z_DEFAULT_STRATEGY : constants.Z_RLE;
  const compressed = gzipSync(contents, { level: 9, strategy });
  writeFile(getAssetPath(name), compressed);
  console.log(`${name}: ${(compressed.length / 1e6).toFixed(2)} MB`);
}

export const readModelAsset = (name: string): Buffer => gunzipSync(readFileSync(getAssetPath(name)));
/** Parses the gzipped JSON file `name`.json.bin under public/models. */
export const readJsonAsset = <T>(name: string): T => JSON.parse(readModelAsset(`${name}.json.bin`).toString()) as T;

export const readVocabulary = (): Vocabulary => new Vocabulary(readJsonAsset<VocabularyFile>('tables/vocabulary'));
