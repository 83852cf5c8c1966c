import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readModelAsset } from '../../models/prepare/files.ts';
import { tables } from '../../models/prepare/tables.ts';
import { Relation } from '../../src/scorers/confusion/confusion.ts';
import { encodeTrie } from '../../src/scorers/lexicon/trie-file.ts';

const { vocabulary, ngrams, confusion, lexicon } = tables;
const getIds = (text) => vocabulary.getIds([...text]);

describe('confusion sets', () => {
  it.each([
    ['在再', 'tone'],
    ['提体', 'syllable'],
    ['四是', 'fuzzy'],
    ['南蓝', 'fuzzy'],
    ['号告', 'key'],
    ['末未', 'shape'],
    ['未末', 'shape'],
  ])('relate %s by %s', (pair, relation) => {
    expect(confusion.getRelations(...getIds(pair)) & Relation[relation]).toBeTruthy();
  });

  it('know errors from labelled text', () => {
    const [typed, intended] = getIds('的得');
    expect(confusion.getCandidates(typed).find(({ id }) => id === intended).errorCount).toBeGreaterThan(10);
  });

  it('offer only other Han characters, and nothing for a mark or a letter', () =>
    fc.assert(
      fc.property(fc.nat(vocabulary.tokens.length - 1), (typed) =>
        confusion
          .getCandidates(typed)
          .every(
            ({ id, prior }) => id !== typed && prior < 0 && /^\p{sc=Han}{2}$/u.test(vocabulary.decode([typed, id])),
          ),
      ),
    ));
});

describe('counts', () => {
  it('prefer the correct spelling', () => {
    expect(ngrams.computeLogLikelihood(getIds('他已经来了'), 1)).toBeGreaterThan(
      ngrams.computeLogLikelihood(getIds('他己经来了'), 1) + 5,
    );
  });

  it('find the longest word at a position', () => {
    expect(lexicon.findWordAt(getIds('人们络绎不绝地来'), 5)).toMatchObject({ start: 2, end: 6 });
  });

  it('are written as they were read', () => {
    expect(readModelAsset('tables/lexicon.bin').equals(encodeTrie(lexicon.trie))).toBe(true);
  });
});
