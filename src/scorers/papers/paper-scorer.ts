import type { Network } from '../../inference/network.ts';
import type { Session } from '../../inference/session.ts';
import { MASKED_LOGIT } from '../channel.ts';
import type { Edit, Scorer } from '../edit.ts';
import { encodeSentence } from '../input-rows.ts';
import { addBoundaries } from '../ngram/ngram-scorer.ts';
import type { Tables } from '../tables.ts';
import { computeLogOdds, createReplacements } from './decisions.ts';
import { runPaperGraph, type ConfusionSets, type PaperOutput } from './inference.ts';

/** Returns the log-odds of each character's best candidate. */
export async function runPaperSelfTest(
  session: Session,
  tables: Tables,
  confusionSets: ConfusionSets,
  text: string,
): Promise<number[]> {
  const ids = encodeSentence(tables.vocabulary, text);
  const [{ emissions }] = await runPaperGraph(session, tables, confusionSets, [ids]);
  return computeLogOdds({ emissions: emissions.slice(1, -1) }, 1).map((logOdds) => Math.max(...logOdds));
}

/** Creates a scorer for a system in docs/papers.md, with confidence threshold `t`. */
export function createPaperScorer(network: Network, tables: Tables, confusionSets: ConfusionSets, t: number): Scorer {
  const { vocabulary } = tables;
  const decodeEdits = (ids: number[], output: PaperOutput): Edit[] =>
    computeLogOdds(output, t).flatMap((row, position) => {
      const candidates = row
        .map((logOdds, column) => ({ id: output.candidates[position][column], logOdds }))
        .filter(
          ({ id, logOdds }) => vocabulary.isHan(ids[position]) && vocabulary.isHan(id) && logOdds > MASKED_LOGIT / 2,
        );
      return createReplacements(position - 1, candidates);
    });
  return async (sentences, yieldToEventLoop) => {
    const inputs = sentences.map(addBoundaries);
    const outputs = await network.run(
      (session) => runPaperGraph(session, tables, confusionSets, inputs, yieldToEventLoop),
      yieldToEventLoop,
    );
    return outputs.map((output, index) => decodeEdits(inputs[index], output));
  };
}
