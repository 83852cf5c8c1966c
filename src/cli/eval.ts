import { stat } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import type { Checker, Sensitivity } from '../core/api.ts';
import { MAX_TEXT_LENGTH } from '../core/limits.ts';
import { compareSystems } from '../eval/bootstrap.ts';
import { dropParticleEdits, evaluate, type Trial } from '../eval/metrics.ts';
import { buildTrials, computeTopThreeRate, CURVE_THRESHOLDS, type ScoredPair } from '../eval/output.ts';
import { parsePairs, parsePredictions, type Pair } from '../eval/pairs.ts';
import { formatRow } from '../eval/rows.ts';
import type { CommonFlags } from './checker-options.ts';
import { formatTable, type CurvePoint, type Result } from './eval-report.ts';
import { createCheckersFromFlags } from './load-checker.ts';
import { writeStream } from './output-stream.ts';
import { readText } from './read-text.ts';
import { clearProgress, formatJson, showProgress } from './terminal.ts';
import { writeFileSafely } from './write-file.ts';

export interface EvalFlags extends Omit<CommonFlags, 'sensitivity'> {
  sensitivity?: Sensitivity | 'all';
  predictions?: string;
  against?: string;
  save?: string;
  ignoreParticles?: boolean;
}

interface PairFile {
  file: string;
  pairs: Pair[];
}

async function readPairFile(file: string, encoding?: string): Promise<PairFile> {
  const pairs = parsePairs((await readText(file, encoding)).text, file);
  if (pairs.length === 0) throw new Error(`${file} holds no pairs.`);
  return { file, pairs };
}

/** Fails before the model runs. Compares inodes, because a link is another name for an input. */
async function validateSavePath(save: string, inputs: (string | undefined)[]): Promise<void> {
  const [directory, output, ...inputStats] = await Promise.all(
    [dirname(save), save, ...inputs].map(async (path) => path && stat(path, { bigint: true }).catch(() => undefined)),
  );
  if (!directory) throw new Error(`--save: the directory ${dirname(save)} does not exist.`);
  if (output && inputStats.some((input) => input && input.dev === output.dev && input.ino === output.ino)) {
    throw new Error(`--save would overwrite ${save}, which is an input.`);
  }
}

const PAIRS_PER_BATCH = 100;

/** One list for each checker. The model runs once a batch; each pair is then checked alone, from the shared cache. */
async function scorePairs(checkers: Checker[], { file, pairs }: PairFile): Promise<ScoredPair[][]> {
  const results = checkers.map((): ScoredPair[] => []);
  try {
    for (let start = 0; start < pairs.length; start += PAIRS_PER_BATCH) {
      const batch = pairs.slice(start, start + PAIRS_PER_BATCH);
      const batchText = batch.map(({ source }) => source).join('\n');
      await checkers[0].check(batchText.slice(0, MAX_TEXT_LENGTH));
      for (const [index, checker] of checkers.entries()) {
        for (const pair of batch) results[index].push({ ...pair, findings: await checker.check(pair.source) });
      }
      showProgress(file, results[0].length / pairs.length);
    }
  } finally {
    clearProgress();
  }
  return results;
}

export async function runEval(files: string[], flags: EvalFlags): Promise<void> {
  const { predictions, against, save, encoding } = flags;
  if (save !== undefined) {
    if (flags.sensitivity === 'all') throw new Error('--save takes one sensitivity, not "all".');
    await validateSavePath(save, [...files, against, flags.dictionary]);
  }
  const pairFiles = await Promise.all(files.map((file) => readPairFile(file, encoding)));
  const allPairs = pairFiles.flatMap(({ pairs }) => pairs);
  const [outputs, baselineOutputs] = await Promise.all(
    [predictions, against].map(async (file) =>
      file === undefined ? file : parsePredictions((await readText(file, encoding)).text, file, allPairs),
    ),
  );
  const levels = flags.sensitivity === 'all' ? (['low', 'normal', 'high'] as const) : [flags.sensitivity ?? 'normal'];
  const checkers = outputs ? [] : await createCheckersFromFlags(flags, levels);

  const savedRows: string[] = [];
  for (const pairFile of pairFiles) {
    const { file, pairs } = pairFile;
    const ignoreParticles = flags.ignoreParticles ?? /sighan-?(?:20)?13/i.test(basename(file));
    const filterEdits = (trials: Trial[]): Trial[] => (ignoreParticles ? trials.map(dropParticleEdits) : trials);
    const takeTrials = (remaining: string[]): Trial[] =>
      remaining.splice(0, pairs.length).map((output, index) => ({ ...pairs[index], output }));
    const baselineTrials = baselineOutputs && filterEdits(takeTrials(baselineOutputs));
    const buildResult = (trials: Trial[]): Result => ({
      file,
      ignoreParticles,
      ...evaluate(filterEdits(trials)),
      against: baselineTrials && compareSystems(filterEdits(trials), baselineTrials),
    });
    const buildCheckerResult = (scoredPairs: ScoredPair[], index: number): Result => {
      const buildCurvePoint = (threshold: number): CurvePoint => {
        const { strict, character, edits, structuralFixRate } = evaluate(
          filterEdits(buildTrials(scoredPairs, threshold)),
        );
        return { threshold, ...strict.correction, character, edits, structuralFixRate };
      };
      const trials = buildTrials(scoredPairs, 0);
      if (save !== undefined) savedRows.push(trials.map(({ source, output }) => formatRow([source, output])).join(''));
      return {
        ...buildResult(trials),
        sensitivity: levels[index],
        topThree: computeTopThreeRate(scoredPairs),
        curve: flags.json ? CURVE_THRESHOLDS.map(buildCurvePoint) : undefined,
      };
    };

    const results = outputs
      ? [buildResult(takeTrials(outputs))]
      : (await scorePairs(checkers, pairFile)).map(buildCheckerResult);
    const report = results.map((result) => `${flags.json ? formatJson(result) : formatTable(result)}\n`).join('');
    const hasReader = await writeStream(process.stdout, report);
    if (!hasReader && save === undefined) return;
  }
  if (save !== undefined) await writeFileSafely(save, Buffer.from(savedRows.join('')));
}
