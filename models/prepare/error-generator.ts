import { pinyin } from 'pinyin-pro';
import { fromLogCount } from '../../src/scorers/lexicon/trie.ts';
import { UNKNOWN } from '../../src/text/vocabulary.ts';
import type { Random } from './random.ts';
import { vocabulary, confusion, confusionFile, lexicon, ngrams } from './tables.ts';
import { readWords } from './text.ts';

// These constants are tuned to match the difficulty and the real-word error rate of train/cscd-ns.
/** For a word with homophones, the maximum probability that an error replaces the whole word. */
const WORD_ERROR_RATIO = 0.7;
const FUZZY_WORD_WEIGHT = 0.12;
/** The weight of a homophone that shares no character with the target word. */
const DISJOINT_WORD_WEIGHT = 0.35;
/** Writers fix the least fluent errors, so an error is accepted with its likelihood ratio to this power. */
const ACCEPTANCE_EXPONENT = 0.12;
/** The acceptance rate of errors that barely lower the likelihood. Most are in names, and undetectable. */
const FLUENT_ERROR_ACCEPTANCE_RATE = 0.3;
/** Non-phonetic errors depend only weakly on character frequency. */
const NON_PHONETIC_FREQUENCY_EXPONENT = 0.2;
/** The fraction of non-phonetic errors that are random. The rest are similar glyphs, regardless of similarity. */
const RANDOM_ERROR_RATIO = 0.5;
/** A single sentence cannot disambiguate these. */
const PRONOUNS = new Set([...'他她它'].map((pronoun) => vocabulary.getId(pronoun)));

interface Typo {
  ids: number[];
  weight: number;
}

/** Returns each target character's possible errors, by inverting the confusion sets. */
function buildCharacterTypos(): Typo[][] {
  const typos = vocabulary.tokens.map((): Typo[] => []);
  vocabulary.tokens.forEach((_, sourceId) => {
    for (const { id, prior } of confusion.getCandidates(sourceId)) {
      if (!PRONOUNS.has(sourceId) || !PRONOUNS.has(id)) typos[id].push({ ids: [sourceId], weight: Math.exp(prior) });
    }
  });
  return typos;
}

/** Maps each word's joined ids to the other words with the same or a fuzzy pinyin spelling. */
function buildWordTypos(): Map<string, Typo[]> {
  const bySpelling = new Map<string, Typo[]>();
  for (const [word, count] of readWords()) {
    const ids = vocabulary.getIds([...word]);
    if (ids.length < 2 || ids.length > 4 || ids.includes(UNKNOWN)) continue;
    const spelling = pinyin(word, { toneType: 'none' });
    const frequency = count + (ids.length === 2 ? fromLogCount(ngrams.trie.pair(ids[0], ids[1])) : 0);
    bySpelling.set(spelling, [...(bySpelling.get(spelling) ?? []), { ids, weight: frequency ** 0.6 }]);
  }
  const typos = new Map<string, Typo[]>();
  for (const [spelling, words] of bySpelling) {
    const syllables = spelling.split(' ');
    const fuzzy = syllables
      .flatMap((syllable, i) =>
        Object.entries(confusionFile.pinyinErrors[syllable] ?? {})
          .filter(([, errorType]) => errorType === 'fuzzy')
          .flatMap(([other]) => bySpelling.get(syllables.with(i, other).join(' ')) ?? []),
      )
      .map(({ ids, weight }) => ({ ids, weight: weight * FUZZY_WORD_WEIGHT }));
    for (const word of words) {
      const others = [...words.filter((other) => other !== word), ...fuzzy].map(({ ids, weight }) => ({
        ids,
        weight: weight * (ids.some((id, i) => id === word.ids[i]) ? 1 : DISJOINT_WORD_WEIGHT),
      }));
      typos.set(word.ids.join(), others);
    }
  }
  return typos;
}

/** Generates pinyin input method errors, and non-phonetic errors like those of shape-based input or OCR. */
export class ErrorGenerator {
  readonly random: Random;
  readonly nonPhoneticRate: number;
  readonly #characterTypos = buildCharacterTypos();
  readonly #wordTypos = buildWordTypos();
  readonly #errorWeights = this.#characterTypos.map((typos) => typos.reduce((sum, { weight }) => sum + weight, 0));
  readonly #hanIds = [...vocabulary.tokens.keys()].filter((id) => vocabulary.syllables[id]);
  readonly #nonPhoneticWeights = confusionFile.frequencies.map(
    (frequency) => (1 + frequency) ** NON_PHONETIC_FREQUENCY_EXPONENT,
  );

  /** `nonPhoneticRate` is the fraction of attempts that ignore pinyin. Their acceptance rate is lower. */
  constructor(random: Random, nonPhoneticRate = 0) {
    this.random = random;
    this.nonPhoneticRate = nonPhoneticRate;
  }

  /** Adds `errorCount` errors to `sourceIds`. The fractional part is the probability of one more error. */
  injectErrors(targetIds: number[], errorCount: number, sourceIds: number[] = targetIds): number[] {
    const positions = [...targetIds.keys()];
    let remainingCount = Math.floor(errorCount + this.random.nextFloat(0, 1));
    for (
      let remainingAttempts = 20 * remainingCount;
      remainingCount > 0 && remainingAttempts > 0;
      remainingAttempts--
    ) {
      const position = this.random.pickWeighted(positions, (i) =>
        sourceIds[i] === targetIds[i] ? this.#errorWeights[targetIds[i]] : 0,
      );
      if (position === undefined) break;
      const corruptedIds = this.random.nextBoolean(this.nonPhoneticRate)
        ? sourceIds.with(position, this.#sampleNonPhoneticError(targetIds[position]))
        : this.#injectPhoneticError(targetIds, sourceIds, position);
      const changed = positions.filter((i) => corruptedIds[i] !== sourceIds[i]);
      const logLikelihoodDrop = Math.max(
        ...changed.map((i) => ngrams.computeLogLikelihood(sourceIds, i) - ngrams.computeLogLikelihood(corruptedIds, i)),
      );
      const acceptanceRate =
        logLikelihoodDrop > 1 ? Math.exp(-ACCEPTANCE_EXPONENT * logLikelihoodDrop) : FLUENT_ERROR_ACCEPTANCE_RATE;
      if (changed.length > 0 && this.random.nextBoolean(acceptanceRate)) {
        sourceIds = corruptedIds;
        remainingCount--;
      }
    }
    return sourceIds;
  }

  #sampleNonPhoneticError(targetId: number): number {
    const others = this.random.nextBoolean(RANDOM_ERROR_RATIO)
      ? this.#hanIds
      : confusion.getLookAlikes(targetId).map(([id]) => id);
    return this.random.pickWeighted(others, (id) => this.#nonPhoneticWeights[id]) ?? targetId;
  }

  /** Returns `sourceIds` with the character or word at `position` replaced. */
  #injectPhoneticError(targetIds: number[], sourceIds: number[], position: number): number[] {
    const { start, end } = lexicon.findWordAt(targetIds, position);
    const homophones = this.#wordTypos.get(targetIds.slice(start, end).join()) ?? [];
    // A whole-word error is unlikely if all of the word's homophones are rare.
    const homophoneWeight = homophones.reduce((sum, { weight }) => sum + weight, 0);
    const isWordError = this.random.nextBoolean((WORD_ERROR_RATIO * homophoneWeight) / (homophoneWeight + 15));
    const { ids } = this.random.pickWeighted(
      isWordError ? homophones : this.#characterTypos[targetIds[position]],
      (typo) => typo.weight,
    )!;
    return sourceIds.toSpliced(isWordError ? start : position, ids.length, ...ids);
  }
}
