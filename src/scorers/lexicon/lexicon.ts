import type { Span } from '../../core/span.ts';
import type { Trie } from './trie.ts';

export const MAX_WORD_LENGTH = 7;

export interface Word extends Span {
  logCount: number;
}

/** Known words of two or more characters, with how common each is. */
export class Lexicon {
  readonly trie: Trie;
  readonly #row = new Uint8Array(MAX_WORD_LENGTH);

  constructor(trie: Trie) {
    this.trie = trie;
  }

  /** The longest word that holds `position`, and of equals the commonest. Empty if there is none. */
  findWordAt(ids: ArrayLike<number>, position: number): Word {
    let best: Word = { start: position, end: position, logCount: 0 };
    for (let start = Math.max(0, position - MAX_WORD_LENGTH + 1); start <= position; start++) {
      this.trie.prefixes(ids, start, this.#row);
      for (let end = position + 1; end <= start + MAX_WORD_LENGTH; end++) {
        const logCount = this.#row[end - start - 1];
        const longer = end - start - (best.end - best.start);
        if (logCount > 0 && (longer || logCount - best.logCount) > 0) best = { start, end, logCount };
      }
    }
    return best;
  }
}
