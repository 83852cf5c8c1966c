import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { decodeTrie, encodeTrie } from '../../src/scorers/lexicon/trie-file.ts';
import { Trie } from '../../src/scorers/lexicon/trie.ts';
import { BigramRows } from '../../src/scorers/ngram/bigrams.ts';

const [TOKEN_COUNT, DEPTH] = [200, 4];
const tokenId = fc.oneof(fc.nat(3), fc.nat(TOKEN_COUNT - 1));
const tokenIds = fc.array(tokenId, { maxLength: 100, size: 'max' });

/** Every n-gram of `ids`, with its count. */
function buildNgramTrie(ids) {
  let parents = [[]];
  const levels = Array.from({ length: DEPTH }, (_, depth) => {
    const ngrams = ids.slice(depth).map((_, start) => ids.slice(start, start + depth + 1));
    const children = parents.map((parent) => {
      const tokens = ngrams.filter((ngram) => parent.every((id, i) => id === ngram[i])).map((ngram) => ngram[depth]);
      const distinct = depth === 0 ? [...Array(TOKEN_COUNT).keys()] : [...new Set(tokens)].sort((a, b) => a - b);
      return distinct.map((id) => ({ ngram: [...parent, id], count: tokens.filter((other) => other === id).length }));
    });
    const nodes = children.flat();
    parents = nodes.map(({ ngram }) => ngram);
    let nodeCount = 0;
    return {
      firstChild: Uint32Array.from([[], ...children], ({ length }) => (nodeCount += length)),
      tokens: Uint16Array.from(nodes, ({ ngram }) => ngram[depth]),
      values: Uint8Array.from(nodes, ({ count }) => count),
    };
  });
  return new Trie(levels);
}

describe('a trie file', () => {
  it.each([false, true])('decodes to the trie that was encoded, with isSuffixClosed %s', (isSuffixClosed) =>
    fc.assert(
      fc.property(tokenIds.map(buildNgramTrie), (trie) => {
        expect(decodeTrie(encodeTrie(trie, isSuffixClosed)).levels).toEqual(trie.levels);
      }),
      { numRuns: 30 },
    ),
  );
});

describe('bigram rows', () => {
  it('hold what the trie does, whichever row was filled before', () =>
    fc.assert(
      fc.property(tokenIds.map(buildNgramTrie), fc.array(tokenId, { minLength: 2 }), (trie, ids) => {
        const rows = new BigramRows(trie.levels[1]);
        const allIds = [...Array(TOKEN_COUNT).keys()];
        for (const id of ids) {
          expect([...rows.getSuccessors(id)]).toEqual(allIds.map((right) => trie.pair(id, right)));
          expect([...rows.getPredecessors(id)]).toEqual(allIds.map((left) => trie.pair(left, id)));
        }
      }),
      { numRuns: 30 },
    ));
});
