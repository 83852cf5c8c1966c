import type { Level } from '../lexicon/trie.ts';

/** Swaps the roles of the two tokens of every entry in `level`, by a counting sort. */
function transposeLevel({ firstChild, tokens, values }: Level): Level {
  const transposed = {
    firstChild: new Uint32Array(firstChild.length),
    tokens: new Uint16Array(tokens.length),
    values: new Uint8Array(values.length),
  };
  const starts = transposed.firstChild;
  for (let node = 0; node < tokens.length; node++) starts[tokens[node] + 1]++;
  for (let token = 1; token < starts.length; token++) starts[token] += starts[token - 1];
  const nextNodes = starts.slice();
  for (let parent = 0; parent + 1 < firstChild.length; parent++) {
    for (let node = firstChild[parent]; node < firstChild[parent + 1]; node++) {
      const target = nextNodes[tokens[node]]++;
      transposed.tokens[target] = parent;
      transposed.values[target] = values[node];
    }
  }
  return transposed;
}

function scatterChildren({ firstChild, tokens, values }: Level, parent: number, row: Uint8Array): Uint8Array {
  row.fill(0);
  for (let node = firstChild[parent], end = firstChild[parent + 1]; node < end; node++)
    row[tokens[node]] = values[node];
  return row;
}

/**
 * Bigram log counts as dense rows, indexed by the other token. Filling a row is several times faster than a binary
 * search for each of a position's candidates. A row is valid until the next call of the method that returned it.
 */
export class BigramRows {
  readonly #forward: Level;
  readonly #backward: Level;
  readonly #successors: Uint8Array;
  readonly #predecessors: Uint8Array;

  constructor(bigrams: Level) {
    this.#forward = bigrams;
    this.#backward = transposeLevel(bigrams);
    this.#successors = new Uint8Array(bigrams.firstChild.length - 1);
    this.#predecessors = this.#successors.slice();
  }

  getSuccessors(left: number): Uint8Array {
    return scatterChildren(this.#forward, left, this.#successors);
  }

  getPredecessors(right: number): Uint8Array {
    return scatterChildren(this.#backward, right, this.#predecessors);
  }
}
