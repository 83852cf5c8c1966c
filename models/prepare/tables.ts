import type { ConfusionFile } from '../../src/scorers/confusion/confusion.ts';
import { loadTables } from '../../src/scorers/tables.ts';
import { readJsonAsset, readModelAsset } from './files.ts';

/** The committed tables, read without a manifest, because the manifests are generated from them. */
export const tables = await loadTables({
  readBytes: (name) => Promise.resolve(new Uint8Array(readModelAsset(`tables/${name}.bin`))),
  readJson: <T>(name: string) => Promise.resolve(readJsonAsset<T>(`tables/${name}`)),
});
export const { vocabulary, confusion, ngrams, lexicon } = tables;
export const confusionFile = readJsonAsset<ConfusionFile>('tables/confusion');
