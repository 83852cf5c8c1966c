import type { EncoderManifest, Thresholds } from '../assets/manifest.ts';
import type { ModelDirectory } from '../assets/model-directory.ts';
import { getErrorMessage, isOutOfMemory } from '../core/errors.ts';
import { Network, type SelfTest } from '../inference/network.ts';
import type { LoadContext, Variant } from '../inference/session.ts';
import { groupEdits, type AreAdjacent, type Correction, type Edit, type Scorer } from '../scorers/edit.ts';
import { createEncoderScorer } from '../scorers/encoder/encoder-scorer.ts';
import { runSelfTest } from '../scorers/encoder/inference.ts';
import { createNgramScorer, type Rankers } from '../scorers/ngram/ngram-scorer.ts';
import type { ConfusionSets } from '../scorers/papers/inference.ts';
import { Ranker, type RankerFile } from '../scorers/ranker.ts';
import { applyRules } from '../scorers/rules/index.ts';
import { selectCorrections } from '../scorers/selection.ts';
import { loadTables, type Tables } from '../scorers/tables.ts';

/** A model directory, loaded. */
export interface Model {
  name: string;
  tables: Tables;
  thresholds: Thresholds;
  network?: Network;
  /** Why the directory's encoder is left out. */
  encoderFailure?: string;
  score: Scorer;
  /** Returns the corrections that can become findings, in order. */
  select(ids: number[], edits: Edit[], areAdjacent: AreAdjacent): Correction[];
}

type NgramModel = Model & { rankers: Rankers };

/** Far below every threshold, because a profile can raise a correction's odds. */
const MIN_SELECTED_PROBABILITY = 0.01;

const createSelector =
  (tables: Tables, { normal }: Thresholds): Model['select'] =>
  (ids, edits, areAdjacent) =>
    selectCorrections(
      ids,
      applyRules(edits, { ids, areAdjacent, tables }, normal),
      tables,
      MIN_SELECTED_PROBABILITY,
      areAdjacent,
    );

async function loadRankers(directory: ModelDirectory, prefix: string): Promise<Rankers> {
  const [replace, structural] = await Promise.all(
    ['ranker', 'structural-ranker'].map(
      async (name) => new Ranker(await directory.readJson<RankerFile>(prefix + name)),
    ),
  );
  return { replace, structural };
}

async function loadNgramModel(directory: ModelDirectory): Promise<NgramModel> {
  const { name, encoder, thresholds, calibration } = directory.manifest;
  const [tables, rankers] = await Promise.all([loadTables(directory), loadRankers(directory, 'ngram-')]);
  const score = createNgramScorer(tables, rankers, calibration);
  return {
    name: encoder ? 'lite' : name,
    tables,
    thresholds,
    rankers,
    score,
    select: createSelector(tables, thresholds),
  };
}

async function loadEncoderModel(
  context: LoadContext,
  encoder: EncoderManifest,
  initial: Promise<NgramModel>,
  variant: Variant,
): Promise<Model> {
  const { directory } = context;
  const [{ name }, { thresholds }] = [directory.manifest, encoder];
  const loadNetwork = (selfTest: SelfTest): Promise<Network> => Network.load(context, encoder, selfTest, variant);

  if ('t' in encoder) {
    const [{ tables }, sets, { createPaperScorer, runPaperSelfTest }] = await Promise.all([
      initial,
      directory.readJson<ConfusionSets>('confusion-sets'),
      import('../scorers/papers/paper-scorer.ts'),
    ]);
    const network = await loadNetwork((session, text) => runPaperSelfTest(session, tables, sets, text));
    const select: Model['select'] = (_, edits) =>
      groupEdits(edits).filter(({ alternatives }) => alternatives[0].probability >= thresholds.high);
    return { name, tables, thresholds, network, score: createPaperScorer(network, tables, sets, encoder.t), select };
  }

  const { gates, calibration } = encoder;
  const [{ tables, rankers: ngramRankers }, rankers, network] = await Promise.all([
    initial,
    loadRankers(directory, ''),
    loadNetwork(async (session, text) => runSelfTest(text, session, (await initial).tables, gates)),
  ]);
  const score = createEncoderScorer(tables, { network, gates, ngramRankers, rankers, calibration });
  return { name, tables, thresholds, network, score, select: createSelector(tables, thresholds) };
}

/** `initial` has only the n-gram model, and loads long before `complete`. Without an encoder the two are one model. */
export function loadModel(context: LoadContext, variant: Variant): Record<'initial' | 'complete', Promise<Model>> {
  const { directory, platform } = context;
  const initial = loadNgramModel(directory);

  async function addEncoder(encoder: EncoderManifest): Promise<Model> {
    if (platform.isShortOfMemory()) return { ...(await initial), encoderFailure: 'the device has too little memory' };
    // On a first visit the n-gram model downloads first, at the full bandwidth.
    if (platform.store && !(await directory.isStored())) await initial;
    try {
      return await loadEncoderModel(context, encoder, initial, variant);
    } catch (error) {
      if (!isOutOfMemory(error)) throw error;
      return { ...(await initial), encoderFailure: `the encoder does not fit in memory (${getErrorMessage(error)})` };
    }
  }
  return { initial, complete: directory.manifest.encoder ? addEncoder(directory.manifest.encoder) : initial };
}
