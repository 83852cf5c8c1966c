// Batched inference with the encoder's graph.
import { OUT_OF_SET_LOG_PRIOR } from '../confusion/confusion.ts';
import type { Gate } from '../../assets/manifest.ts';
import type { Session } from '../../inference/session.ts';
import type { Choice } from '../ranker.ts';
import type { Tables } from '../tables.ts';
import { createBatches, type Batch } from '../../inference/batches.ts';
import { buildChannelFeeds, MASKED_LOGIT } from '../channel.ts';
import { buildInputRows, encodeSentence, type InputRows } from '../input-rows.ts';

export interface Query {
  ids: number[];
  /** The n-gram model's log-odds of an error at or near each position, which bias the gates. */
  ngramLogOdds: number[];
}

/** A value for `Query.ngramLogOdds` that opens every gate. */
export const OPEN_GATE_LOG_ODDS = -MASKED_LOGIT;

/** The encoder's output at one position. */
export interface EncoderOutput {
  /** Each gate's log-odds of an error. */
  errorLogits: number[];
  /** The top candidates in descending order; empty if a gate deactivated the position. */
  choices: Choice[];
  /** The combined log-odds of all other tokens, under the out-of-set prior. Valid only if `choices` is not empty. */
  combinedLogOdds: number;
}

const TOP_K = 8;

/** Builds the bias of each gate's error logit for each row. A row without candidates is masked. */
function buildGateBias(
  queries: Query[],
  { members }: Batch,
  rows: InputRows,
  { confusion }: Tables,
  gates: Gate[],
): Float32Array {
  const bias = new Float32Array(rows.ids.length * gates.length).fill(MASKED_LOGIT);
  members.forEach((member, sentence) => {
    queries[member].ngramLogOdds.forEach((ngramLogOdds, position) => {
      const row = rows.starts[sentence] + position;
      if (confusion.getCandidates(rows.ids[row]).length === 0) return;
      gates.forEach(
        ({ ngramWeight, threshold }, gate) =>
          (bias[row * gates.length + gate] = ngramWeight * ngramLogOdds - threshold),
      );
    });
  });
  return bias;
}

/** Adds the best alternative `id` to `choices`, if it is a Han character outside the confusion set. */
function addOutOfSetCandidate(
  choices: Choice[],
  sourceId: number,
  id: number,
  logOdds: number,
  tables: Tables,
): Choice[] {
  const { vocabulary, confusion } = tables;
  if (!vocabulary.syllables[id] || confusion.getCandidates(sourceId).some((candidate) => candidate.id === id))
    return choices;
  return [...choices, { candidate: confusion.getCandidate(sourceId, id), logOdds }]
    .sort((a, b) => b.logOdds - a.logOdds)
    .slice(0, TOP_K);
}

/** Returns each query's outputs, in order. Calls `yieldToEventLoop` before each batch. */
export async function runEncoder(
  session: Session,
  tables: Tables,
  gates: Gate[],
  queries: Query[],
  yieldToEventLoop?: () => Promise<void>,
): Promise<EncoderOutput[][]> {
  const outputs: EncoderOutput[][] = [];
  const sentences = queries.map(({ ids }) => ids);
  for (const batch of createBatches(
    sentences.map(({ length }) => length),
    session,
  )) {
    await yieldToEventLoop?.();
    const rows = buildInputRows(sentences, batch, tables.vocabulary);
    const { ids, starts, feeds } = rows;
    const results = await session.run({
      ...feeds,
      gate_bias: { data: buildGateBias(queries, batch, rows, tables, gates), shape: [ids.length, gates.length] },
      ...buildChannelFeeds(ids, tables),
    });

    // The WASM graph outputs scores only for active rows, and the WebGPU graph for all rows.
    let activeRowCount = 0;
    batch.members.forEach((member, sentence) => {
      outputs[member] = queries[member].ids.map((id, position) => {
        const row = starts[sentence] + position;
        const output: EncoderOutput = {
          errorLogits: gates.map((_, gate) => Number(results.error_logits[row * gates.length + gate])),
          choices: [],
          combinedLogOdds: 0,
        };
        if (!results.is_active[row]) return output;
        const outputRow = batch.isPacked ? activeRowCount++ : row;
        for (let index = outputRow * TOP_K; index < (outputRow + 1) * TOP_K; index++) {
          const candidate = tables.confusion.getCandidates(id).at(Number(results.candidate_indices[index]));
          if (candidate) output.choices.push({ candidate, logOdds: Number(results.log_odds[index]) });
        }
        const [alternativeLogOdds, combinedLogOdds] = [0, 1].map(
          (column) => Number(results.alternative_log_odds[2 * outputRow + column]) + OUT_OF_SET_LOG_PRIOR,
        );
        return {
          ...output,
          choices: addOutOfSetCandidate(
            output.choices,
            id,
            Number(results.best_alternative_id[outputRow]),
            alternativeLogOdds,
            tables,
          ),
          combinedLogOdds: combinedLogOdds,
        };
      });
    });
  }
  return outputs;
}

/** Returns each character's best log-odds with all gates open, so that rounding at a gate cannot change the result. */
export async function runSelfTest(text: string, session: Session, tables: Tables, gates: Gate[]): Promise<number[]> {
  const ids = encodeSentence(tables.vocabulary, text);
  const [outputs] = await runEncoder(session, tables, gates, [
    { ids, ngramLogOdds: ids.map(() => OPEN_GATE_LOG_ODDS) },
  ]);
  return outputs.flatMap(({ choices }) => choices.slice(0, 1).map(({ logOdds }) => logOdds));
}
