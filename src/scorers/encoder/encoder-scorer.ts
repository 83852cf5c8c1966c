import type { Calibration, Gate } from '../../assets/manifest.ts';
import type { Network } from '../../inference/network.ts';
import type { Scorer } from '../edit.ts';
import { scoreAllByNgrams } from '../ngram/features.ts';
import {
  addBoundaries,
  rankStructuralEdits,
  toReplacements,
  toStructuralEdit,
  type Rankers,
} from '../ngram/ngram-scorer.ts';
import type { Tables } from '../tables.ts';
import { createEncoderProposals, createQuery } from './features.ts';
import { runEncoder, type EncoderOutput, type Query } from './inference.ts';
import { describeProposals, MIN_RESCORED_LOG_ODDS } from './rescoring.ts';

interface EncoderParts {
  network: Network;
  gates: Gate[];
  ngramRankers: Rankers;
  rankers: Rankers;
  calibration: Calibration;
}

/** `standard`: the n-gram model, then the gated encoder, then the rankers. */
export const createEncoderScorer =
  (tables: Tables, { network, gates, ngramRankers, rankers, calibration }: EncoderParts): Scorer =>
  async (sentences, yieldToEventLoop) => {
    const runQueries = (queries: Query[]): Promise<EncoderOutput[][]> =>
      network.run((session) => runEncoder(session, tables, gates, queries, yieldToEventLoop), yieldToEventLoop);
    const ngramResults = await scoreAllByNgrams(
      sentences.map(addBoundaries),
      tables,
      ngramRankers.replace,
      yieldToEventLoop,
    );
    const outputs = await runQueries(ngramResults.map(createQuery));

    const structural = ngramResults.map(({ ids }) =>
      rankStructuralEdits(ids, tables, ngramRankers.structural).filter(
        ({ logOdds }) => logOdds >= MIN_RESCORED_LOG_ODDS,
      ),
    );
    const features = await describeProposals(structural.flat(), runQueries);
    structural.flat().forEach((proposal, i) => (proposal.logOdds = rankers.structural.computeLogOdds(features[i])));

    return ngramResults.map((sentence, i) => {
      const proposals = createEncoderProposals({ ...sentence, outputs: outputs[i] }, ngramRankers.replace);
      const replacements = toReplacements(proposals.map((position) => rankers.replace.rank(position)));
      return [...replacements, ...structural[i].map((proposal) => toStructuralEdit(proposal, calibration))];
    });
  };
