import { UNKNOWN, type Vocabulary } from '../../text/vocabulary.ts';
import type { Convert } from '../../text/script.ts';
import type { Lexicon } from './lexicon.ts';

/** The contents of `traditional.json`: how edited Traditional text departs from a plain conversion. */
export interface TraditionalFile {
  /** Simplified characters that Traditional writers use too (后, 里, 台). */
  shared: string[];
  /** A typed and a intended character, with one Simplified form, that writers keep apart within words (發髮). */
  picks: string[];
  /** Pairs of characters, as typed, that writers use although a conversion would not. */
  exceptions: string[];
  /** Simplified pairs of characters (网路), with how many times commoner they are in Traditional text. */
  regional: Record<string, number>;
}

/** The pairs of neighbours that hold `index`. */
export const getPairsAt = (tokens: readonly string[], index: number): string[] =>
  [index - 1, index].filter((at) => at >= 0 && at + 1 < tokens.length).map((at) => tokens[at] + tokens[at + 1]);

/** A log count of about 100 in the lexicon. Rarer words are often names, whose spelling a conversion guesses. */
const COMMON_WORD = 14;

/** The common word that holds `index` and the form that it takes there, unless another word competes (开头发言). */
export function getCanonicalVariant(
  simplified: readonly string[],
  index: number,
  { vocabulary, lexicon }: { vocabulary: Vocabulary; lexicon: Lexicon },
  convert: Convert,
): { word: string; form: string } | undefined {
  const ids = vocabulary.getIds(simplified);
  const { start, end, logCount } = lexicon.findWordAt(ids, index);
  const withoutTheRest = ids.fill(UNKNOWN, start, index).fill(UNKNOWN, index + 1, end);
  if (logCount < COMMON_WORD || lexicon.findWordAt(withoutTheRest, index).logCount > 0) return undefined;
  const word = simplified.slice(start, end);
  return { word: word.join(''), form: convert(word)[index - start] };
}

export class TraditionalUsage {
  readonly shared: Set<string>;
  readonly #picks: Set<string>;
  readonly #exceptions: Set<string>;
  readonly #regional: Map<string, number>;

  constructor({ shared, picks, exceptions, regional }: TraditionalFile) {
    this.shared = new Set(shared);
    this.#picks = new Set(picks);
    this.#exceptions = new Set(exceptions);
    this.#regional = new Map(Object.entries(regional));
  }

  /** Whether writers never put `typed[index]` where a conversion of its word gives `converted`. */
  isVariantError(typed: readonly string[], index: number, converted: string): boolean {
    return (
      this.#picks.has(typed[index] + converted) && !getPairsAt(typed, index).some((pair) => this.#exceptions.has(pair))
    );
  }

  /** How many times likelier the character at `index` is in Traditional text than the models think. */
  getRegionalFrequencyRatio(simplified: readonly string[], index: number): number {
    return Math.max(1, ...getPairsAt(simplified, index).map((pair) => this.#regional.get(pair) ?? 1));
  }
}
