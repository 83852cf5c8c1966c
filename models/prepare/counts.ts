// Builds the n-gram table from the main split of the shards, and the lexicon from the word lists.
import { MAX_WORD_LENGTH } from '../../src/scorers/lexicon/lexicon.ts';
import { ORDER } from '../../src/scorers/ngram/ngrams.ts';
import { encodeTrie } from '../../src/scorers/lexicon/trie-file.ts';
import { toLogCount, Trie, type Level } from '../../src/scorers/lexicon/trie.ts';
import { END, PADDING, START, UNKNOWN } from '../../src/text/vocabulary.ts';
import { readVocabulary, writeModelAsset } from './files.ts';
import { readShardSentences } from './shards.ts';
import { readWords } from './text.ts';

/** How often an n-gram of each length must occur to be kept; this sets the table's size. */
const MIN_COUNTS = [0, 3, 6, 12];
/** N-gram counts are stored per this many tokens, so that the engine's limits on them hold for any corpus. */
const REFERENCE_TOKEN_COUNT = 60e6;

const vocabulary = readVocabulary();
const base = vocabulary.tokens.length;

/** Takes entries in sorted order, each after all of its prefixes. */
class TrieBuilder {
  readonly #levels: { firstChild: number[]; tokens: number[]; values: number[] }[];

  constructor(depth: number) {
    this.#levels = Array.from({ length: depth }, () => ({ firstChild: [], tokens: [], values: [] }));
    this.#levels[0].firstChild.push(0);
  }

  add(depth: number, token: number, count: number): void {
    this.#levels[depth].tokens.push(token);
    this.#levels[depth].values.push(toLogCount(count));
    const below = this.#levels.at(depth + 1);
    below?.firstChild.push(below.tokens.length);
  }

  build(): Trie {
    return new Trie(
      this.#levels.map(({ firstChild, tokens, values }): Level => ({
        firstChild: Uint32Array.from([...firstChild, tokens.length]),
        tokens: Uint16Array.from(tokens),
        values: Uint8Array.from(values),
      })),
    );
  }
}

/** The 4-gram at every position as one number in base `base`, which a double holds exactly. */
function listSortedNGrams(): Float64Array {
  const sentences = readShardSentences('main').toArray();
  const grams = new Float64Array(sentences.reduce((sum, sentence) => sum + sentence.length + 2, 0));
  let size = 0;
  for (const sentence of sentences) {
    const ids = [START, ...sentence, END];
    for (let start = 0; start < ids.length; start++, size++) {
      for (let i = start; i < start + ORDER; i++) grams[size] = grams[size] * base + (ids[i] ?? PADDING);
    }
  }
  return grams.sort();
}

function buildNGrams(): Trie {
  const grams = listSortedNGrams();
  const builder = new TrieBuilder(ORDER);
  const addRun = (depth: number, prefix: number, from: number, limit: number): number => {
    const unit = base ** (ORDER - 1 - depth);
    let to = from;
    while (to < limit && grams[to] < (prefix + 1) * unit) to++;
    if (depth > 0 && (to - from < MIN_COUNTS[depth] || prefix % base === PADDING)) return to;
    builder.add(
      depth,
      prefix % base,
      to > from ? Math.max(1, ((to - from) * REFERENCE_TOKEN_COUNT) / grams.length) : 0,
    );
    while (depth + 1 < ORDER && from < to) {
      const childUnit = unit / base;
      from = addRun(depth + 1, (grams[from] - (grams[from] % childUnit)) / childUnit, from, to);
    }
    return to;
  };
  for (let id = 0, from = 0; id < base; id++) from = addRun(0, id, from, grams.length);
  return builder.build();
}

function buildLexicon(): Trie {
  // Ids as code units, so that sorting the strings sorts the entries.
  const entries = new Map(vocabulary.tokens.map((_, id) => [String.fromCharCode(id), 0]));
  for (const [word, count] of readWords()) {
    const ids = vocabulary.getIds([...word]);
    if (ids.length < 2 || ids.length > MAX_WORD_LENGTH || ids.includes(UNKNOWN)) continue;
    const key = String.fromCharCode(...ids);
    for (let end = 2; end < key.length; end++) entries.set(key.slice(0, end), entries.get(key.slice(0, end)) ?? 0);
    entries.set(key, count);
  }
  const builder = new TrieBuilder(MAX_WORD_LENGTH);
  for (const key of [...entries.keys()].sort()) {
    builder.add(key.length - 1, key.charCodeAt(key.length - 1), entries.get(key)!);
  }
  return builder.build();
}

writeModelAsset('tables/lexicon.bin', encodeTrie(buildLexicon()));
writeModelAsset('tables/ngrams.bin', encodeTrie(buildNGrams(), true));
