import { Relation, type Confusion } from '../confusion/confusion.ts';
import type { Vocabulary } from '../../text/vocabulary.ts';
import type { Span } from '../../core/span.ts';

/** The contents of `phrases.json`. */
export interface PhraseFile {
  /** Idioms, set phrases and lines of verse, of four or more characters. */
  phrases: string[];
  /** Near matches that edited text uses too: variants, and coincidences across word boundaries. */
  exceptions: string[];
  /** Two-character words that writers double on purpose (研究研究). */
  reduplicable: string[];
}

/** Text that is one or two replacements, one insertion or one swap away from `phrase`. */
export interface NearMatch extends Span {
  phrase: number[];
  kind: 'replace' | 'insert' | 'swap';
  /** The index in `phrase` of the first difference. */
  offset: number;
}

const CLOSE_RELATIONS = Relation.tone | Relation.syllable | Relation.otherReading | Relation.fuzzy;
const MAX_REPLACEMENT_COUNT = 2;

export class Phrases {
  readonly #vocabulary: Vocabulary;
  readonly #confusion: Confusion;
  readonly #accepted: Set<string>;
  readonly #reduplicable: Set<string>;
  /** By the syllables of a phrase's first two characters, and of its last two. An error leaves one pair intact. */
  readonly #byPrefix: Map<number, number[][]>;
  readonly #bySuffix: Map<number, number[][]>;

  constructor({ phrases, exceptions, reduplicable }: PhraseFile, vocabulary: Vocabulary, confusion: Confusion) {
    this.#vocabulary = vocabulary;
    this.#confusion = confusion;
    this.#accepted = new Set([...phrases, ...exceptions]);
    this.#reduplicable = new Set(reduplicable);
    const encoded = phrases.map((phrase) => vocabulary.getIds([...phrase]));
    this.#byPrefix = Map.groupBy(encoded, (ids) => this.#getKey(ids, 0));
    this.#bySuffix = Map.groupBy(encoded, (ids) => this.#getKey(ids, ids.length - 2));
  }

  isReduplicable(ids: number[]): boolean {
    return this.#reduplicable.has(this.#vocabulary.decode(ids));
  }

  findNearMatches(ids: number[]): NearMatch[] {
    const matches: NearMatch[] = [];
    const addMatch = (phrase: number[], start: number, end: number): void => {
      const match = start >= 0 && end <= ids.length && this.#compare(ids, start, end, phrase);
      if (!match || matches.some((other) => other.phrase === phrase && other.start === start && other.end === end))
        return;
      if (!this.#accepted.has(this.#vocabulary.decode(ids.slice(start, end)))) matches.push(match);
    };
    for (let index = 0; index + 1 < ids.length; index++) {
      const key = this.#getKey(ids, index);
      for (const missingCount of [0, 1]) {
        for (const phrase of this.#byPrefix.get(key) ?? [])
          addMatch(phrase, index, index + phrase.length - missingCount);
        for (const phrase of this.#bySuffix.get(key) ?? [])
          addMatch(phrase, index + 2 - phrase.length + missingCount, index + 2);
      }
    }
    // 了如掌指 has two characters swapped, although its first three also lack one.
    const isExplained = ({ phrase, start, end }: NearMatch): boolean =>
      matches.some(
        (other) => other.kind !== 'insert' && other.phrase === phrase && other.start <= start && other.end >= end,
      );
    return matches.filter((match) => match.kind !== 'insert' || !isExplained(match));
  }

  #getKey(ids: number[], index: number): number {
    return (this.#vocabulary.syllables[ids[index]] << 9) | this.#vocabulary.syllables[ids[index + 1]];
  }

  #compare(ids: number[], start: number, end: number, phrase: number[]): NearMatch | undefined {
    let offset = 0;
    while (start + offset < end && ids[start + offset] === phrase[offset]) offset++;
    if (end - start < phrase.length) {
      // A phrase without its first or last character is only a shorter expression.
      if (offset === 0 || start + offset === end) return undefined;
      for (let i = offset + 1; i < phrase.length; i++) if (ids[start + i - 1] !== phrase[i]) return undefined;
      return { start, end, phrase, kind: 'insert', offset };
    }

    const differences: number[] = [];
    for (let i = offset; i < phrase.length; i++) {
      if (ids[start + i] !== phrase[i] && differences.push(i) > MAX_REPLACEMENT_COUNT) return undefined;
    }
    if (differences.length === 0) return undefined;
    if (ids[start + offset] === phrase[offset + 1] && ids[start + offset + 1] === phrase[offset]) {
      return { start, end, phrase, kind: 'swap', offset };
    }
    const { syllables } = this.#vocabulary;
    const isClose = (i: number): boolean =>
      syllables[ids[start + i]] === syllables[phrase[i]] ||
      (differences.length === 1 &&
        (this.#confusion.getRelations(ids[start + i], phrase[i]) & (CLOSE_RELATIONS | Relation.shape)) > 0);
    return differences.every(isClose) ? { start, end, phrase, kind: 'replace', offset } : undefined;
  }
}
