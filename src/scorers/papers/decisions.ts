// Decodes a paper's scores into edits with that paper's decision rule.
import { sigmoid, softmax, type Edit } from '../edit.ts';
import { SOURCE_COLUMN, type PaperOutput } from './inference.ts';
import { computeMarginals, findBestPath } from './lattice.ts';

const MIN_MARGIN = 1e-3;

/** Returns each candidate's log-odds relative to the source token. Only a predicted replacement is above 0. */
export function computeLogOdds({ emissions, getTransition }: Omit<PaperOutput, 'candidates'>, t: number): number[][] {
  // The confidence rule: a candidate is selected if its probability times t exceeds the source token's.
  const subtractSourceScore = (scores: number[]): number[] =>
    scores.slice(0, SOURCE_COLUMN).map((score) => score + Math.log(t) - scores[SOURCE_COLUMN]);
  if (!getTransition) return emissions.map(subtractSourceScore);

  // The Viterbi path determines the prediction; the marginals only provide its confidence.
  const path = findBestPath({ emissions, getTransition });
  return computeMarginals({ emissions, getTransition }).map((scores, position) => {
    const [logOdds, selectedColumn] = [subtractSourceScore(scores), path[position]];
    const maximum = selectedColumn === SOURCE_COLUMN ? 0 : Math.max(logOdds[selectedColumn], MIN_MARGIN);
    return logOdds.map((value, column) =>
      column === selectedColumn ? maximum : Math.min(value, maximum - MIN_MARGIN),
    );
  });
}

/**
 * The best candidate is normalized against the source token only, so a threshold on its probability is equivalent
 * to a value of t. The other candidates divide the remaining probability, capped at the best one's.
 */
export function createReplacements(position: number, candidates: { id: number; logOdds: number }[]): Edit[] {
  const ranked = candidates.toSorted((a, b) => b.logOdds - a.logOdds);
  const best = sigmoid(ranked.at(0)?.logOdds ?? 0);
  const ratios = softmax([0, ...ranked.slice(1).map(({ logOdds }) => logOdds)]);
  return ranked.map(({ id }, rank) => ({
    kind: 'replace',
    start: position,
    end: position + 1,
    replacement: [id],
    probability: rank === 0 ? best : Math.min(best, (1 - best) * ratios[rank]),
  }));
}
