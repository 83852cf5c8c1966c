// The encoder's view of a structural edit: how wrong the text around it looks as typed, and once it is corrected.
import { END, START } from '../../text/vocabulary.ts';
import type { RankedProposal } from '../ngram/ngram-scorer.ts';
import { applyChange } from '../ngram/structural.ts';
import { OPEN_GATE_LOG_ODDS, type EncoderOutput, type Query } from './inference.ts';

/** The n-gram model's log-odds from which a proposal is rescored. It trades recall against speed. */
export const MIN_RESCORED_LOG_ODDS = 0.5;
/** In tokens on each side of the edit: what the encoder reads, and where its gates are held open. */
const [CONTEXT_RADIUS, OPEN_RADIUS] = [7, 2];
const MIN_LOG_ODDS = -12;

/** The window around `start` to `end`, and the range of its positions whose gates are open. */
function createWindow(ids: number[], start: number, end: number): Query & { offset: number } {
  const first = Math.max(1, start - CONTEXT_RADIUS);
  const window = [START, ...ids.slice(first, Math.min(ids.length - 1, end + CONTEXT_RADIUS)), END];
  const isOpen = (index: number): boolean => index >= start - OPEN_RADIUS && index < end + OPEN_RADIUS;
  return {
    ids: window,
    ngramLogOdds: window.map((_, i) => (isOpen(first + i - 1) ? OPEN_GATE_LOG_ODDS : -OPEN_GATE_LOG_ODDS)),
    offset: first - 1,
  };
}

function describeWindow(outputs: EncoderOutput[], start: number, end: number): number[] {
  const positions = [start - 2, start - 1, start, Math.max(start, end - 1), end, end + 1].map(
    (index) => outputs[index],
  );
  const logOdds = positions.map((output) => (output?.choices.length ? output : undefined));
  const combinedLogOdds = logOdds.map((output) => Math.max(2 * MIN_LOG_ODDS, output?.combinedLogOdds ?? -Infinity));
  const best = logOdds.map((output) => Math.max(MIN_LOG_ODDS, output?.choices[0].logOdds ?? -Infinity));
  return [...combinedLogOdds, ...best, Math.max(...combinedLogOdds), Math.max(...best)];
}

/** Returns each proposal's features for the second ranker. */
export async function describeProposals(
  proposals: RankedProposal[],
  runQueries: (queries: Query[]) => Promise<EncoderOutput[][]>,
): Promise<number[][]> {
  const spans = proposals.flatMap((proposal) => {
    const { ids, start, end, replacement } = proposal;
    return [
      { ids, start, end },
      { ids: applyChange(ids, proposal), start, end: start + replacement.length },
    ];
  });
  const windows = spans.map(({ ids, start, end }) => createWindow(ids, start, end));
  const described = (await runQueries(windows)).map((outputs, i) =>
    describeWindow(outputs, spans[i].start - windows[i].offset, spans[i].end - windows[i].offset),
  );
  return proposals.map(({ logOdds, features }, i) => {
    const [typed, corrected] = [described[2 * i], described[2 * i + 1]];
    const differences = [-2, -1].map((column) => typed.at(column)! - corrected.at(column)!);
    return [logOdds, ...differences, ...typed, ...corrected, ...features];
  });
}
