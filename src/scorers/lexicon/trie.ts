/** One depth of a trie, sorted by parent and then by token. */
export interface Level {
  /** Node i of the level above owns the nodes from firstChild[i] up to firstChild[i + 1]. */
  firstChild: Uint32Array;
  tokens: Uint16Array;
  values: Uint8Array;
}

/** A count as tries store it: 0 for never, then in half-octaves, which is all that ranking needs. */
export const toLogCount = (count: number): number => (count < 1 ? 0 : 1 + Math.round(2 * Math.log2(count)));
export const fromLogCount = (value: number): number => (value === 0 ? 0 : 2 ** ((value - 1) / 2));

/** Maps short runs of token ids to a byte. Its first level holds every id, in order. */
export class Trie {
  readonly levels: readonly Level[];

  constructor(levels: readonly Level[]) {
    this.levels = levels;
  }

  /** Writes the values of ids[start], ids[start..start+1] and so on into `out`; 0 where absent. */
  prefixes(ids: ArrayLike<number>, start: number, out: Uint8Array): void {
    const depth = Math.min(this.levels.length, ids.length - start);
    let node = ids[start];
    let length = 1;
    out[0] = this.levels[0].values[node];
    for (; length < depth; length++) {
      node = this.#child(length, node, ids[start + length]);
      if (node < 0) break;
      out[length] = this.levels[length].values[node];
    }
    for (; length < out.length; length++) out[length] = 0;
  }

  single(id: number): number {
    return this.levels[0].values[id];
  }

  pair(first: number, second: number): number {
    const node = this.#child(1, first, second);
    return node < 0 ? 0 : this.levels[1].values[node];
  }

  #child(depth: number, parent: number, token: number): number {
    const { firstChild, tokens } = this.levels[depth];
    let low = firstChild[parent];
    let high = firstChild[parent + 1];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (tokens[middle] === token) return middle;
      if (tokens[middle] < token) low = middle + 1;
      else high = middle;
    }
    return -1;
  }
}
