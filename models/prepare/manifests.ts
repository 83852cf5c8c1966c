import { readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { runSelfTest } from '../../src/scorers/encoder/inference.ts';
import { MANIFEST_FORMAT, getTotalBytes, type EncoderManifest, type Manifest } from '../../src/assets/manifest.ts';
import { ModelDirectory } from '../../src/assets/model-directory.ts';
import { nodePlatform } from '../../src/inference/node-platform.ts';
import { VARIANTS, Session } from '../../src/inference/session.ts';
import { getAssetPath, writeFile } from './files.ts';
import { tables } from './tables.ts';

// These are chosen on dev sets, from the `curve` of `zhubi eval --json`.
export const THRESHOLDS = {
  standard: { low: 0.93, normal: 0.77, high: 0.35 },
  lite: { low: 0.9, normal: 0.67, high: 0.3 },
};
const CALIBRATIONS = {
  standard: { insert: -1.7, delete: -1.7, swap: -1.7 },
  lite: { insert: -2, delete: -2, swap: -2 },
};
export const GATES = [
  { ngramWeight: 0.4, threshold: -11.7 },
  { ngramWeight: 0.4, threshold: -9.8 },
  { ngramWeight: 0.4, threshold: -8.4 },
  { ngramWeight: 0.3, threshold: -6.3 },
];

/** Short, because every start-up pays for it, and with an error, so that both signs are tried. */
export const SELF_TEST_TEXT = '他己经回家了';

export const SHARED_FILES = {
  vocabulary: '../tables/vocabulary.json.bin',
  confusion: '../tables/confusion.json.bin',
  ngrams: '../tables/ngrams.bin',
  lexicon: '../tables/lexicon.bin',
  phrases: '../tables/phrases.json.bin',
  traditional: '../tables/traditional.json.bin',
  'ngram-ranker': '../lite/ranker.json.bin',
  'ngram-structural-ranker': '../lite/structural-ranker.json.bin',
};
export const WEIGHTS = ['encoder-1', 'encoder-2', 'encoder-3'];

/** `paths` are relative to `directory`. */
export function createManifest(name: string, paths: Record<string, string>, directory: string): Manifest {
  const files = Object.entries(paths).map(([file, path]) => {
    const bytes = readFileSync(join(directory, path));
    return [file, { path, bytes: bytes.length, sha256: nodePlatform.sha256(bytes) }] as const;
  });
  return {
    format: MANIFEST_FORMAT,
    name,
    thresholds: THRESHOLDS.lite,
    calibration: CALIBRATIONS.lite,
    files: Object.fromEntries(files),
  };
}

/** Rebases `paths` from the standard model's directory to `directory`. */
export const resolveSharedPaths = (paths: Record<string, string>, directory: string): Record<string, string> =>
  Object.fromEntries(
    Object.entries(paths).map(([name, path]) => [name, relative(directory, getAssetPath('standard', path))]),
  );

export const getBinPaths = (names: string[]): Record<string, string> =>
  Object.fromEntries(names.map((name) => [name, `${name}.bin`]));

const ENCODER_FILES = getBinPaths([...WEIGHTS, 'adapters', 'graph-merge', ...VARIANTS.map((name) => `graph-${name}`)]);

/** Opens a WASM session from a manifest that has not been written yet. */
export const openSession = (directory: string, manifest: Manifest, weights: string[]): Promise<Session> =>
  Session.open(
    {
      directory: new ModelDirectory(pathToFileURL(join(directory, 'manifest.json')), manifest, nodePlatform),
      platform: nodePlatform,
    },
    weights,
    'wasm',
  );

/** Opens the adapters and graphs that `training.export` wrote to `directory`. */
export function openEncoder(directory: string): Promise<Session> {
  const paths = { ...ENCODER_FILES, ...resolveSharedPaths(getBinPaths(WEIGHTS), directory) };
  return openSession(directory, createManifest('standard', paths, directory), WEIGHTS);
}

export const createSelfTest = (logOdds: number[]): EncoderManifest['selfTest'] => ({
  text: SELF_TEST_TEXT,
  expected: logOdds.map((value) => Number(value.toFixed(2))),
});

export function writeManifest(directory: string, manifest: Manifest): void {
  writeFile(join(directory, 'manifest.json'), `${JSON.stringify(manifest, null, 2)}\n`);
  console.log(`${manifest.name}: ${(getTotalBytes(manifest) / 1e6).toFixed(2)} MB`);
}

export async function writeBuiltInManifests(): Promise<void> {
  const [lite, standard] = [getAssetPath('lite'), getAssetPath('standard')];
  const selfTest = createSelfTest(await runSelfTest(SELF_TEST_TEXT, await openEncoder(standard), tables, GATES));
  writeManifest(lite, createManifest('lite', SHARED_FILES, lite));
  writeManifest(standard, {
    ...createManifest(
      'standard',
      {
        ...SHARED_FILES,
        ...ENCODER_FILES,
        ranker: 'ranker.json.bin',
        'structural-ranker': 'structural-ranker.json.bin',
      },
      standard,
    ),
    encoder: {
      weights: WEIGHTS,
      gates: GATES,
      thresholds: THRESHOLDS.standard,
      calibration: CALIBRATIONS.standard,
      selfTest,
    },
  });
}
