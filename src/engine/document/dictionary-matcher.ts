import { Relation } from '../../scorers/confusion/confusion.ts';
import { FREQUENT, VERY_FREQUENT } from '../../scorers/ngram/ngrams.ts';
import { MARGIN } from '../../text/passages.ts';
import { loadPronouncer } from '../../text/pronounce.ts';
import { matchScript, normalizeText, type NormalizedText } from '../../text/script.ts';
import type { Span } from '../../core/span.ts';
import type { Finding } from '../../core/finding.ts';
import type { ScoredPassage } from '../passage.ts';
import type { Tables } from '../../scorers/tables.ts';

interface DictionaryWord {
  written: string[];
  ids: number[];
}

/** A trie over syllables, so that a word and its homophones end at one node. */
interface Node {
  next?: Map<number, Node>;
  words?: DictionaryWord[];
}

/** A longer word might not fit in one passage, so its misspellings are not looked for. */
const MAX_LENGTH = MARGIN;
const CLOSE_RELATIONS = Relation.otherReading | Relation.fuzzy | Relation.shape;
/** A rule makes these findings, so the figure only ranks them among the models' own. */
const CONFIDENCE = 0.8;

/** Finds misspellings of the words in a user's dictionary. */
export class DictionaryMatcher {
  readonly #tables: Tables;
  readonly #root: Node = {};
  readonly #found = new WeakMap<ScoredPassage, Finding[]>();
  readonly #close: { ids: Set<number>; syllables: Set<number> }[] = [];

  private constructor(tables: Tables) {
    this.#tables = tables;
  }

  static async create(words: Iterable<string>, tables: Tables): Promise<DictionaryMatcher> {
    const { vocabulary } = tables;
    const index = new DictionaryMatcher(tables);
    for (const word of words) {
      const { typed, simplified } = await normalizeText(word, vocabulary);
      const ids = vocabulary.getIds(simplified);
      if (ids.length < 2 || ids.length > MAX_LENGTH || !ids.every((id) => vocabulary.syllables[id] > 0)) continue;
      let node = index.#root;
      for (const syllable of ids.map((id) => vocabulary.syllables[id])) {
        if (!node.next?.has(syllable)) (node.next ??= new Map()).set(syllable, {});
        node = node.next.get(syllable)!;
      }
      (node.words ??= []).push({ written: typed, ids });
    }
    return index;
  }

  /** Gives a function from any of `passages` to its misspellings. */
  async findMisspellings(
    passages: ScoredPassage[],
    yieldToEventLoop: () => Promise<void>,
  ): Promise<(passage: ScoredPassage) => Finding[]> {
    for (const passage of this.#root.next ? passages.filter((passage) => !this.#found.has(passage)) : []) {
      await yieldToEventLoop();
      this.#found.set(passage, await this.#search(passage.text));
    }
    return (passage) => this.#found.get(passage) ?? [];
  }

  async #search(text: string): Promise<Finding[]> {
    const normalized = await normalizeText(text, this.#tables.vocabulary);
    const ids = this.#tables.vocabulary.getIds(normalized.simplified);
    const findings: Finding[] = [];
    for (let start = 0; start < ids.length; start++) {
      const word = this.#findSimilarWords(ids, start, this.#root, true, [])
        .filter((candidate) => this.#isMisspelt(candidate, ids, start))
        .sort((a, b) => b.ids.length - a.ids.length)
        .at(0);
      if (!word) continue;
      findings.push(await this.#describe(word, normalized, text, ids, start));
      start += word.ids.length - 1;
    }
    return findings;
  }

  /** The words that sound like the text from `at` on, but for one syllable if `allowsInexact`. */
  #findSimilarWords(
    ids: number[],
    at: number,
    { next, words }: Node,
    allowsInexact: boolean,
    found: DictionaryWord[],
  ): DictionaryWord[] {
    if (words) found.push(...words);
    if (!next || at === ids.length) return found;
    const same = next.get(this.#tables.vocabulary.syllables[ids[at]]);
    if (same) this.#findSimilarWords(ids, at + 1, same, allowsInexact, found);
    for (const syllable of allowsInexact ? this.#getCloseCharacters(ids[at]).syllables : []) {
      const inexact = next.get(syllable);
      if (inexact && inexact !== same) this.#findSimilarWords(ids, at + 1, inexact, false, found);
    }
    return found;
  }

  #getCloseCharacters(typed: number): { ids: Set<number>; syllables: Set<number> } {
    if (this.#close[typed]) return this.#close[typed];
    const { vocabulary, confusion } = this.#tables;
    const ids = confusion
      .getCandidates(typed)
      .flatMap(({ id, relations }) => (relations & CLOSE_RELATIONS ? [id] : []));
    return (this.#close[typed] = { ids: new Set(ids), syllables: new Set(ids.map((id) => vocabulary.syllables[id])) });
  }

  #isMisspelt({ ids: intended }: DictionaryWord, ids: number[], start: number): boolean {
    const { syllables } = this.#tables.vocabulary;
    const typed = ids.slice(start, start + intended.length);
    const wrong = [...intended.keys()].filter((i) => typed[i] !== intended[i]);
    if (wrong.length === 0 || wrong.length > Math.ceil(intended.length / 2)) return false;
    const soundsSame = wrong.every((i) => syllables[typed[i]] === syllables[intended[i]]);
    const isOneCloseCharacter =
      intended.length > 2 &&
      wrong.length === 1 &&
      this.#getCloseCharacters(typed[wrong[0]]).ids.has(intended[wrong[0]]);
    return (
      (soundsSame || isOneCloseCharacter) &&
      !this.#isOrdinaryText(ids, { start, end: start + intended.length }, start + wrong[0])
    );
  }

  /** Ordinary text only happens to sound like the word. */
  #isOrdinaryText(ids: number[], { start, end }: Span, wrong: number): boolean {
    const { lexicon, ngrams } = this.#tables;
    const known = ids.slice(start, end).map((_, i) => lexicon.findWordAt(ids, start + i));
    if (known.some((word) => word.start < start || word.end > end || word.end - word.start === end - start))
      return true;
    if (end - start > 2) return ngrams.count(ids.slice(start, end)) > 0;
    // Two characters meet by chance so often that the wrong one must not suit its other neighbour either.
    return (
      (ngrams.countPair(ids, start) >= FREQUENT && !ngrams.isPairFragment(ids, start)) ||
      ngrams.countPair(ids, wrong === start ? start - 1 : end - 1) >= VERY_FREQUENT
    );
  }

  async #describe(
    word: DictionaryWord,
    { typed, offsets }: NormalizedText,
    text: string,
    ids: number[],
    at: number,
  ): Promise<Finding> {
    const differs = (id: number, i: number): boolean => id !== ids[at + i];
    const [first, last] = [word.ids.findIndex(differs), word.ids.findLastIndex(differs)];
    const [start, end] = [offsets[at + first], offsets[at + last] + typed[at + last].length];
    const suggestion = {
      text: (await matchScript(word.written, text, this.#tables.vocabulary)).slice(first, last + 1).join(''),
      probability: CONFIDENCE,
      reason: 'dictionary',
      word: {
        before: typed.slice(at, at + first).join(''),
        after: typed.slice(at + last + 1, at + word.ids.length).join(''),
        pinyin: (await loadPronouncer())(word.ids.map((id) => this.#tables.vocabulary.tokens[id]).join('')),
      },
    } as const;
    return { start, end, text: text.slice(start, end), confidence: CONFIDENCE, suggestions: [suggestion] };
  }
}
