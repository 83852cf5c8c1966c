// DCN's decoding: a path picks one candidate at each position, and scores its emissions and its transitions.

export interface Lattice {
  /** By position and candidate. */
  emissions: number[][];
  /** The score of candidate `from` at `position` followed by `to`. */
  getTransition(position: number, from: number, to: number): number;
}

type Combine = (scores: number[]) => number;

const getMaximum: Combine = (scores) => Math.max(...scores);

const logSumExp: Combine = (scores) => {
  const maximum = getMaximum(scores);
  return maximum + Math.log(scores.reduce((sum, score) => sum + Math.exp(score - maximum), 0));
};

/** For each candidate, the combined score of the paths from it to the end. */
function runBackwardPass({ emissions, getTransition }: Lattice, combine: Combine): number[][] {
  const suffixScores = [...emissions];
  for (let position = emissions.length - 2; position >= 0; position--) {
    suffixScores[position] = emissions[position].map(
      (emission, from) =>
        emission +
        combine(suffixScores[position + 1].map((suffixScore, to) => getTransition(position, from, to) + suffixScore)),
    );
  }
  return suffixScores;
}

/** The candidates on the best path, by the Viterbi algorithm. */
export function findBestPath(lattice: Lattice): number[] {
  const path: number[] = [];
  for (const [position, suffixScores] of runBackwardPass(lattice, getMaximum).entries()) {
    const scores = suffixScores.map(
      (suffixScore, to) => suffixScore + (position && lattice.getTransition(position - 1, path[position - 1], to)),
    );
    path.push(scores.indexOf(getMaximum(scores)));
  }
  return path;
}

/** Each candidate's log-probability over all paths, by the forward-backward algorithm. */
export function computeMarginals(lattice: Lattice): number[][] {
  const { emissions, getTransition } = lattice;
  let prefixScores: number[] = [];
  return runBackwardPass(lattice, logSumExp).map((suffixScores, position) => {
    const incomingScores = suffixScores.map(
      (_, to) => position && logSumExp(prefixScores.map((sum, from) => sum + getTransition(position - 1, from, to))),
    );
    prefixScores = incomingScores.map((sum, to) => sum + emissions[position][to]);
    const pathScores = incomingScores.map((sum, to) => sum + suffixScores[to]);
    const total = logSumExp(pathScores);
    return pathScores.map((score) => score - total);
  });
}
