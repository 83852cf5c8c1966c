import { MAX_CANDIDATES, OUT_OF_SET_LOG_PRIOR } from './confusion/confusion.ts';
import type { Feeds } from '../inference/session.ts';
import { PADDING } from '../text/vocabulary.ts';
import type { Tables } from './tables.ts';

/** The source token, followed by its candidates. */
const CHANNEL_WIDTH = MAX_CANDIDATES + 1;
/** The masking value: low enough never to be selected, and finite, as GPU kernels require. */
export const MASKED_LOGIT = -1e4;

/** Builds one row per id: the token ids that the encoder's head scores, and their log priors. */
export function buildChannelFeeds(ids: readonly number[], { vocabulary, confusion }: Tables): Feeds {
  const candidateIds = new Int32Array(ids.length * CHANNEL_WIDTH).fill(PADDING);
  const logPriors = new Float32Array(ids.length * CHANNEL_WIDTH).fill(MASKED_LOGIT);
  ids.forEach((sourceId, row) => {
    let index = row * CHANNEL_WIDTH;
    candidateIds[index] = vocabulary.getEmbeddingId(sourceId);
    logPriors[index] = 0;
    for (const { id, prior } of confusion.getCandidates(sourceId)) {
      candidateIds[++index] = id;
      logPriors[index] = Math.max(prior, OUT_OF_SET_LOG_PRIOR);
    }
  });
  const shape = [ids.length, CHANNEL_WIDTH];
  return { candidate_ids: { data: candidateIds, shape }, log_priors: { data: logPriors, shape } };
}
