import { OUT_OF_SET_LOG_PRIOR } from '../../src/scorers/confusion/confusion.ts';
import { buildChannelFeeds } from '../../src/scorers/channel.ts';
import { getWorkPath, writeFile } from './files.ts';
import { tables } from './tables.ts';

/** Writes every token's candidate ids and log priors, for `Channel` in training/examples.py. */
export function writeChannel(): void {
  const { candidate_ids, log_priors } = buildChannelFeeds([...tables.vocabulary.tokens.keys()], tables);
  writeFile(getWorkPath('examples', 'candidates.i32'), candidate_ids.data);
  writeFile(getWorkPath('examples', 'priors.f32'), log_priors.data);
  writeFile(getWorkPath('examples', 'out-of-set-log-prior.json'), JSON.stringify(OUT_OF_SET_LOG_PRIOR));
}
