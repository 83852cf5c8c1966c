import type { Candidate } from './confusion/confusion.ts';

/** A candidate, with its log-odds against keeping what was typed. */
export interface Choice {
  candidate: Candidate;
  logOdds: number;
}

/** A candidate as a ranker sees it. The first feature is the log-odds that the ranker corrects. */
export interface Proposal {
  candidate: Candidate;
  features: number[];
}

/** The contents of `ranker.json`: dense layers with ReLU between them, a row of weights an output. */
export type RankerFile = { weights: number[][]; biases: number[] }[];

export class Ranker {
  readonly #layers: { weights: Float32Array; biases: number[]; outputs: Float64Array }[];
  readonly #inputs: Float64Array;

  constructor(file: RankerFile) {
    this.#inputs = new Float64Array(file[0].weights[0].length);
    this.#layers = file.map(({ weights, biases }) => ({
      weights: Float32Array.from(weights.flat()),
      biases,
      outputs: new Float64Array(biases.length),
    }));
  }

  computeLogOdds(features: number[]): number {
    if (features.length !== this.#inputs.length) {
      throw new Error(
        `the ranker takes ${this.#inputs.length} features and this version of zhubi makes ${features.length}`,
      );
    }
    let inputs = this.#inputs;
    inputs.set(features);
    for (const { weights, biases, outputs } of this.#layers) {
      const floor = outputs.length > 1 ? 0 : -Infinity;
      for (let output = 0, weight = 0; output < outputs.length; output++) {
        // Four sums at once, because a single one would wait on each addition.
        let [a, b, c, d, input] = [biases[output], 0, 0, 0, 0];
        for (; input + 3 < inputs.length; input += 4, weight += 4) {
          a += inputs[input] * weights[weight];
          b += inputs[input + 1] * weights[weight + 1];
          c += inputs[input + 2] * weights[weight + 2];
          d += inputs[input + 3] * weights[weight + 3];
        }
        while (input < inputs.length) a += inputs[input++] * weights[weight++];
        outputs[output] = Math.max(floor, a + b + c + d);
      }
      inputs = outputs;
    }
    return features[0] + inputs[0];
  }

  rank(proposals: Proposal[]): Choice[] {
    return proposals
      .map(({ candidate, features }) => ({ candidate, logOdds: this.computeLogOdds(features) }))
      .sort((a, b) => b.logOdds - a.logOdds);
  }
}
