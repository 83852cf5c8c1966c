// Batched inference with a paper's graph.
import { OUT_OF_SET_LOG_PRIOR } from '../confusion/confusion.ts';
import type { Session } from '../../inference/session.ts';
import { createBatches } from '../../inference/batches.ts';
import { buildChannelFeeds, MASKED_LOGIT } from '../channel.ts';
import { buildInputRows } from '../input-rows.ts';
import type { Tables } from '../tables.ts';
import type { Lattice } from './lattice.ts';

/** The contents of `confusion-sets.json`: each id's confusion set. */
export type ConfusionSets = number[][];

/** The source token's column, which follows each position's top eight candidates. */
export const SOURCE_COLUMN = 8;
const COLUMN_COUNT = SOURCE_COLUMN + 1;

export interface PaperOutput extends Pick<Lattice, 'emissions'> {
  /** Token ids, by position. */
  candidates: number[][];
  /** Defined only for DCN. */
  getTransition?: Lattice['getTransition'];
}

export async function runPaperGraph(
  session: Session,
  tables: Tables,
  confusionSets: ConfusionSets,
  sentences: number[][],
  yieldToEventLoop?: () => Promise<void>,
): Promise<PaperOutput[]> {
  const outputs: PaperOutput[] = [];
  for (const batch of createBatches(
    sentences.map(({ length }) => length),
    session,
  )) {
    await yieldToEventLoop?.();
    const { ids, starts, feeds } = buildInputRows(sentences, batch, tables.vocabulary);
    const maxSetSize = ids.reduce((size, id) => Math.max(size, confusionSets[id].length), SOURCE_COLUMN);
    const confusionSetIds = new Int32Array(ids.length * maxSetSize);
    ids.forEach((id, row) => confusionSetIds.set(confusionSets[id], row * maxSetSize));
    const results = await session.run({
      ...feeds,
      ...buildChannelFeeds(ids, tables),
      out_of_set_log_prior: { data: Float32Array.of(OUT_OF_SET_LOG_PRIOR), shape: [1] },
      vocabulary_ids: { data: Int32Array.from(ids), shape: [ids.length] },
      confusion_set_ids: { data: confusionSetIds, shape: [ids.length, maxSetSize] },
    });

    batch.members.forEach((member, sentence) => {
      const start = starts[sentence];
      const readRows = (name: string): number[][] =>
        sentences[member].map((_, position) =>
          Array.from({ length: COLUMN_COUNT }, (_, column) =>
            Number(results[name][(start + position) * COLUMN_COUNT + column]),
          ),
        );
      const candidates = readRows('top_ids');
      outputs[member] = {
        candidates,
        // Masks the source token among the top candidates, so that it is counted once.
        emissions: readRows('scores').map((scores, position) =>
          scores.map((score, i) =>
            i < SOURCE_COLUMN && candidates[position][i] === candidates[position][SOURCE_COLUMN] ? MASKED_LOGIT : score,
          ),
        ),
        getTransition:
          'transition_scores' in results
            ? (position, from, to) =>
                Number(results.transition_scores[((start + position) * COLUMN_COUNT + from) * COLUMN_COUNT + to])
            : undefined,
      };
    });
  }
  return outputs;
}
