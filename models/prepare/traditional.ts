// Builds the table of differences between native Traditional text and a plain conversion from Simplified.
import { Lexicon } from '../../src/scorers/lexicon/lexicon.ts';
import { getPairsAt, getCanonicalVariant, type TraditionalFile } from '../../src/scorers/lexicon/traditional-usage.ts';
import { decodeTrie } from '../../src/scorers/lexicon/trie-file.ts';
import { loadTraditionalizers, normalizeText } from '../../src/text/script.ts';
import { isHan } from '../../src/text/tokens.ts';
import { readVocabulary, readModelAsset, writeModelAsset } from './files.ts';
import { readCorpus, readWords } from './text.ts';

/** A variant is interchangeable with a form if it reaches the `occurrences` ratio in over `words` of the form's words. */
const INTERCHANGEABLE_RATIOS = { occurrences: 0.1, words: 0.25 };
const MIN_COUNTS = { words: 2, exception: 2, regional: 5, shared: 3 };
/** The minimum fraction of a character's occurrences at which its Simplified form counts as valid Traditional. */
const MIN_SHARED_RATIO = 0.02;
const MIN_REGIONAL_RATIO = 4;
/** Added to a pair's expected count, which is unreliable near 0. */
const SMOOTHING = 0.5;

class Counter extends Map<string, number> {
  add(key: string): void {
    this.set(key, this.getCount(key) + 1);
  }
  getCount(key: string): number {
    return this.get(key) ?? 0;
  }
  getFrequentKeys(minCount: number): string[] {
    return [...this.keys()].filter((key) => this.getCount(key) >= minCount).sort();
  }
}

const vocabulary = readVocabulary();
const lexicon = new Lexicon(decodeTrie(readModelAsset('tables/lexicon.bin')));
const { taiwan } = await loadTraditionalizers();

/** For each Simplified character, every form that the conversion gives it in some word. */
const forms = new Map(vocabulary.tokens.filter(isHan).map((token) => [token, new Set(taiwan([token]))]));
for (const word of readWords().keys()) {
  const tokens = [...word];
  taiwan(tokens).forEach((form, i) => forms.get(tokens[i])?.add(form));
}

const [occurrences, unconvertedCounts, pairCounts, mismatchedPairCounts] = Array.from(
  { length: 4 },
  () => new Counter(),
);
/** The observed forms, by converted form and then by word. */
const spellings = new Map<string, Map<string, string[]>>();

for (const sentence of [...readCorpus('main-hant')].flatMap(({ sentences }) => sentences)) {
  const { typed: observedTokens, simplified } = await normalizeText(sentence, vocabulary);
  const converted = taiwan(simplified);
  simplified.forEach((token, i) => {
    if (!forms.has(token)) return;
    occurrences.add(token);
    if (forms.has(simplified[i + 1])) pairCounts.add(token + simplified[i + 1]);
    if (observedTokens[i] === token) unconvertedCounts.add(token);
    if (forms.get(token)!.size === 1) return;
    const canonical = getCanonicalVariant(simplified, i, { vocabulary, lexicon }, taiwan);
    if (canonical?.form !== converted[i]) return;
    const { word, form } = canonical;
    if (observedTokens[i] !== form) for (const pair of getPairsAt(observedTokens, i)) mismatchedPairCounts.add(pair);
    const words = spellings.get(form) ?? new Map<string, string[]>();
    if (!words.get(word)?.push(observedTokens[i])) spellings.set(form, words.set(word, [observedTokens[i]]));
  });
}

const shared = [...forms]
  .filter(([token, variants]) => [...variants].some((form) => form !== token))
  .filter(
    ([token, variants]) =>
      variants.has(token) ||
      unconvertedCounts.getCount(token) >= Math.max(MIN_COUNTS.shared, MIN_SHARED_RATIO * occurrences.getCount(token)),
  )
  .map(([token]) => token);

const sum = (counts: number[]): number => counts.reduce((total, count) => total + count, 0);

/** Returns the observed forms of each word in which `targetForm` is attested. Elsewhere the conversion is wrong. */
const getAttestedWords = (targetForm: string): string[][] =>
  [...(spellings.get(targetForm)?.values() ?? [])].filter((observed) => observed.includes(targetForm));

/** Words are weighted equally, so that a few frequent ones that also occur in names cannot dominate. */
function isInterchangeable(sourceForm: string, targetForm: string): boolean {
  const words = getAttestedWords(targetForm);
  const mixed = words.filter(
    (observed) =>
      observed.filter((form) => form === sourceForm).length >= INTERCHANGEABLE_RATIOS.occurrences * observed.length,
  );
  return mixed.length > INTERCHANGEABLE_RATIOS.words * words.length;
}

const isVariantError = (sourceForm: string, targetForm: string): boolean =>
  sourceForm !== targetForm &&
  getAttestedWords(targetForm).length >= MIN_COUNTS.words &&
  !isInterchangeable(sourceForm, targetForm) &&
  !isInterchangeable(targetForm, sourceForm);
const variantErrors = [...forms.values()].flatMap((variants) =>
  [...variants].flatMap((targetForm) =>
    [...variants]
      .filter((sourceForm) => isVariantError(sourceForm, targetForm))
      .map((sourceForm) => sourceForm + targetForm),
  ),
);

// The n-gram model is no reference for Simplified usage, because its corpus includes converted Traditional text.
const simplifiedPairCounts = new Map(pairCounts.getFrequentKeys(MIN_COUNTS.regional).map((pair) => [pair, 0]));
let simplifiedCharacterCount = 0;
for (const sentence of readCorpus('main').flatMap(({ sentences }) => sentences)) {
  for (let i = 0; i < sentence.length; i++) {
    simplifiedCharacterCount += Number(forms.has(sentence[i]));
    const pair = sentence.slice(i, i + 2);
    const count = simplifiedPairCounts.get(pair);
    if (count !== undefined) simplifiedPairCounts.set(pair, count + 1);
  }
}

const sizeRatio = sum([...occurrences.values()]) / simplifiedCharacterCount;
const regional = [...simplifiedPairCounts].flatMap(([pair, simplifiedCount]) => {
  const frequencyRatio = pairCounts.getCount(pair) / (sizeRatio * simplifiedCount + SMOOTHING);
  return frequencyRatio >= MIN_REGIONAL_RATIO ? [[pair, Math.round(frequencyRatio)] as const] : [];
});

const exceptions = mismatchedPairCounts.getFrequentKeys(MIN_COUNTS.exception).filter((pair) => [...pair].every(isHan));
const file: TraditionalFile = { shared, picks: variantErrors, exceptions, regional: Object.fromEntries(regional) };
writeModelAsset('tables/traditional.json.bin', JSON.stringify(file));
