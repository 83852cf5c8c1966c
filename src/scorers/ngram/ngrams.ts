import type { Candidate } from '../confusion/confusion.ts';
import { fromLogCount, type Trie } from '../lexicon/trie.ts';
import { BigramRows } from './bigrams.ts';
import { insertIntoTop, isInTop } from './top-k.ts';

export const ORDER = 4;

/** The log counts of a frequent and a very frequent n-gram: about 10 and 100 uses. */
export const [FREQUENT, VERY_FREQUENT] = [8, 14];

/** Keeps a rare token from scoring well merely because its unigram count is low too. */
const MIN_UNIGRAM_LOG_COUNT = 12;

const LOG_STEP = Math.LN2 / 2;
/** The log penalty for each token of context that a prediction backs off from. */
const BACK_OFF = Math.log(0.3);

/** Character n-gram counts, and the simple language model that they make. */
export class NGrams {
  readonly trie: Trie;
  readonly #total: number;
  readonly #bigrams: BigramRows;
  /** Row r holds the counts of the n-grams that start r tokens after the first token of the context. */
  readonly #rows = Array.from({ length: 2 * ORDER - 1 }, () => new Uint8Array(ORDER));

  constructor(trie: Trie) {
    this.trie = trie;
    this.#bigrams = new BigramRows(trie.levels[1]);
    const total = trie.levels[0].values.reduce((sum, value) => sum + fromLogCount(value), 0);
    this.#total = 1 + 2 * Math.log2(total);
  }

  /** log P(id). */
  getUnigramLogProbability(id: number): number {
    return (this.trie.single(id) - this.#total) * LOG_STEP;
  }

  /** The log count of a run of tokens; 0 for one too long or too rare to have been kept. */
  count(ids: readonly number[]): number {
    this.trie.prefixes(ids, 0, this.#rows[0]);
    return this.#rows[0][ids.length - 1] ?? 0;
  }

  /** The `limit` candidates that fit best between two neighbours, by their priors and the bigrams. */
  shortlistBetween(left: number, candidates: readonly Candidate[], right: number, limit: number): Candidate[] {
    if (candidates.length === 0) return [];
    const [successors, predecessors] = [this.#bigrams.getSuccessors(left), this.#bigrams.getPredecessors(right)];
    const best: { candidate: Candidate; score: number }[] = [];
    for (const candidate of candidates) {
      const { id, prior } = candidate;
      const score = prior + this.#scoreBigrams(id, successors[id] + predecessors[id]);
      if (isInTop(best, score, limit)) insertIntoTop(best, { candidate, score }, limit);
    }
    return best.map(({ candidate }) => candidate);
  }

  /** The `limit` tokens that fit best between two neighbours, of those that are frequent beside both. */
  findBetween(left: number, right: number, limit: number): number[] {
    const { firstChild, tokens, values } = this.trie.levels[1];
    const predecessors = this.#bigrams.getPredecessors(right);
    const best: { id: number; score: number }[] = [];
    for (let node = firstChild[left], end = firstChild[left + 1]; node < end; node++) {
      const id = tokens[node];
      if (values[node] < FREQUENT || predecessors[id] < FREQUENT) continue;
      const score = this.#scoreBigrams(id, values[node] + predecessors[id]);
      if (isInTop(best, score, limit)) insertIntoTop(best, { id, score }, limit);
    }
    return best.map(({ id }) => id);
  }

  /** An approximate log-likelihood of `id`, from the summed log counts of the two bigrams that hold it. */
  #scoreBigrams(id: number, bigramLogCounts: number): number {
    return (bigramLogCounts - Math.max(this.trie.single(id), MIN_UNIGRAM_LOG_COUNT)) * LOG_STEP;
  }

  /** The log count of the tokens at `index` and after it; 0 past either end. */
  countPair(ids: readonly number[], index: number): number {
    return index >= 0 && index + 1 < ids.length ? this.trie.pair(ids[index], ids[index + 1]) : 0;
  }

  /** Whether the pair at `index` mostly occurs after one particular token, as 珠笔 does in 圆珠笔. */
  isPairFragment(ids: readonly number[], index: number): boolean {
    const minLogCount = this.countPair(ids, index) - 1;
    return this.#bigrams
      .getPredecessors(ids[index])
      .some((logCount, id) => logCount >= minLogCount && this.count([id, ids[index], ids[index + 1]]) >= minLogCount);
  }

  /** The log-probability of every token whose context holds `position`, up to `last` at most. */
  computeLogLikelihood(ids: ArrayLike<number>, position: number, last: number = ids.length - 1): number {
    const first = Math.max(0, position - ORDER + 1);
    last = Math.min(last, position + ORDER - 1);
    for (let start = first; start <= last; start++) this.trie.prefixes(ids, start, this.#rows[start - first]);

    let sum = 0;
    for (let end = position; end <= last; end++) {
      let start = Math.max(first, end - ORDER + 1);
      for (; start < end && this.#rows[start - first][end - start] === 0; start++) sum += BACK_OFF;
      const row = this.#rows[start - first];
      sum +=
        start < end ? (row[end - start] - row[end - start - 1]) * LOG_STEP : this.getUnigramLogProbability(ids[end]);
    }
    return sum;
  }

  /** The log counts of the ten n-grams that hold `position`, leftmost and shortest first. */
  countWindows(ids: ArrayLike<number>, position: number): number[] {
    const counts: number[] = [];
    const row = this.#rows[0];
    for (let start = position - ORDER + 1; start <= position; start++) {
      if (start < 0) row.fill(0);
      else this.trie.prefixes(ids, start, row);
      for (let end = position; end < start + ORDER; end++) counts.push(row[end - start]);
    }
    return counts;
  }

  /** The log counts of the one, two and three tokens before `position`, and of those after it. */
  countContexts(ids: ArrayLike<number>, position: number): number[] {
    const counts: number[] = [];
    const row = this.#rows[0];
    for (let length = 1; length < ORDER; length++) {
      for (const start of [position - length, position + 1]) {
        const inside = start >= 0 && start < ids.length;
        if (inside) this.trie.prefixes(ids, start, row);
        counts.push(inside ? row[length - 1] : 0);
      }
    }
    return counts;
  }
}
