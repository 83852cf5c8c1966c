// Builds the table of fixed phrases from the word lists, and its exceptions from the corpus shards.
import { Confusion, type ConfusionFile } from '../../src/scorers/confusion/confusion.ts';
import { Phrases, type PhraseFile } from '../../src/scorers/lexicon/phrases.ts';
import { getDataPath, readVocabulary, readColumns, readJsonAsset, writeModelAsset } from './files.ts';
import { readShardSentences } from './shards.ts';

const MIN_PHRASE_LENGTH = 4;
/** jieba tags idioms `i` and set phrases `l`. Its rarest set phrases are mostly arbitrary word sequences. */
const MIN_SET_PHRASE_COUNT = 10;
/** A near match is an exception if the corpus has it this often, and at this ratio to the phrase itself. */
const [MIN_EXCEPTION_COUNT, MIN_EXCEPTION_RATIO] = [3, 0.1];
/** A doubled verb or adjective is deliberate if the corpus has it after or before one of these characters. */
const [REDUPLICATION_PREFIXES, REDUPLICATION_SUFFIXES] = ['再好去来先得要想该多你', '的吧'];

const vocabulary = readVocabulary();
const confusionFile = readJsonAsset<ConfusionFile>('tables/confusion');
const misspellings = new Set(confusionFile.knownMisspellings.map(([ids]) => vocabulary.decode(ids)));
const jieba = readColumns(getDataPath('words/jieba.txt'));
const listedPhrases = [
  ...['chengyu', 'poem'].flatMap((name) => readColumns(getDataPath(`words/thuocl-${name}.txt`))),
  ...jieba.filter(
    ([, count, partOfSpeech]) =>
      partOfSpeech === 'i' || (partOfSpeech === 'l' && Number(count) >= MIN_SET_PHRASE_COUNT),
  ),
].map(([phrase]) => phrase);
const phrases = [...new Set(listedPhrases).difference(misspellings)]
  .filter(
    (phrase) =>
      phrase.length >= MIN_PHRASE_LENGTH && vocabulary.getIds([...phrase]).every((id) => vocabulary.isHan(id)),
  )
  .sort();

const matcher = new Phrases(
  { phrases, exceptions: [], reduplicable: [] },
  vocabulary,
  new Confusion(confusionFile, vocabulary.embeddedCount),
);
const phraseByMatch = new Map<string, string>();
const [matchCounts, doubledWords] = [new Map<string, number>(), new Set<string>()];
/** A phrase is counted by its first four characters. */
const prefixCounts = new Map(phrases.map((phrase) => [phrase.slice(0, MIN_PHRASE_LENGTH), 0]));
const addCount = (counts: Map<string, number>, text: string): unknown => counts.set(text, (counts.get(text) ?? 0) + 1);
const getBigramIndex = (first: number, second: number): number => first * vocabulary.tokens.length + second;
const prefixes = new Set(
  phrases.map((phrase) => getBigramIndex(vocabulary.getId(phrase[0]), vocabulary.getId(phrase[1]))),
);

function countSentence(ids: number[]): void {
  for (const { start, end, phrase } of matcher.findNearMatches(ids)) {
    const text = vocabulary.decode(ids.slice(start, end));
    phraseByMatch.set(text, vocabulary.decode(phrase));
    addCount(matchCounts, text);
  }
  for (let i = 0; i + 1 < ids.length; i++) {
    const isDoubled =
      ids[i] === ids[i + 2] &&
      ids[i + 1] === ids[i + 3] &&
      (REDUPLICATION_PREFIXES.includes(vocabulary.tokens[ids[i - 1]]) ||
        REDUPLICATION_SUFFIXES.includes(vocabulary.tokens[ids[i + 4]]));
    if (!isDoubled && !prefixes.has(getBigramIndex(ids[i], ids[i + 1]))) continue;
    const text = vocabulary.decode(ids.slice(i, i + MIN_PHRASE_LENGTH));
    if (isDoubled) doubledWords.add(text);
    if (prefixCounts.has(text)) addCount(prefixCounts, text);
  }
}

for (const ids of readShardSentences()) countSentence([...ids]);

const exceptions = [...phraseByMatch]
  .filter(([text, phrase]) => {
    const minCount = Math.max(
      MIN_EXCEPTION_COUNT,
      MIN_EXCEPTION_RATIO * prefixCounts.get(phrase.slice(0, MIN_PHRASE_LENGTH))!,
    );
    return matchCounts.get(text)! >= minCount && !misspellings.has(text);
  })
  .map(([text]) => text);
const reduplicable = jieba
  .filter(([word, , partOfSpeech]) => /^[vaz]/.test(partOfSpeech) && doubledWords.has(word + word))
  .map(([word]) => word);

const file: PhraseFile = { phrases, exceptions: exceptions.sort(), reduplicable: reduplicable.sort() };
writeModelAsset('tables/phrases.json.bin', JSON.stringify(file));
