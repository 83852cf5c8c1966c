import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { ConfusionSets } from '../../../src/scorers/papers/inference.ts';
import { runPaperSelfTest } from '../../../src/scorers/papers/paper-scorer.ts';
import {
  createSelfTest,
  getBinPaths,
  resolveSharedPaths,
  createManifest,
  SELF_TEST_TEXT,
  openSession,
  SHARED_FILES,
  WEIGHTS,
  writeManifest,
} from '../manifests.ts';
import { tables } from '../tables.ts';

/** At 0.5 a system decides as published. A threshold p is equivalent to replacing t with t × (1 − p) / p. */
const PAPER_THRESHOLDS = { low: 0.95, normal: 0.5, high: 0.05 };
/** The attentive paper's value. The contrastive paper's systems take the argmax, which is t = 1. */
export const ATTENTIVE_T = 0.001;

export async function writePaperManifest(directory: string): Promise<void> {
  const isAttentive = existsSync(join(directory, 'lstm.bin'));
  const [weights, t] = isAttentive ? [['lstm'], ATTENTIVE_T] : [WEIGHTS, 1];
  const paths = {
    ...resolveSharedPaths(
      { ...SHARED_FILES, ...(!isAttentive && getBinPaths([...WEIGHTS, 'graph-merge'])) },
      directory,
    ),
    ...getBinPaths([isAttentive ? 'lstm' : 'adapters', 'graph-wasm', 'graph-webgpu']),
    'confusion-sets': 'confusion-sets.json.bin',
  };
  const manifest = createManifest(basename(directory), paths, directory);
  const confusionSets = JSON.parse(
    gunzipSync(readFileSync(join(directory, paths['confusion-sets']))).toString(),
  ) as ConfusionSets;
  const logOdds = await runPaperSelfTest(
    await openSession(directory, manifest, weights),
    tables,
    confusionSets,
    SELF_TEST_TEXT,
  );
  const encoder = { weights, t, thresholds: PAPER_THRESHOLDS, selfTest: createSelfTest(logOdds) };
  writeManifest(directory, { ...manifest, encoder });
}
