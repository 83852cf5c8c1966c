// Builds the confusion tables: pinyin readings, pinyin errors, similar glyphs and observed errors.
import { join } from 'node:path';
import { pinyin } from 'pinyin-pro';
import { Confusion, type ConfusionFile } from '../../src/scorers/confusion/confusion.ts';
import { getPinyinErrorType } from '../../src/scorers/confusion/pinyin-errors.ts';
import { decodeTrie } from '../../src/scorers/lexicon/trie-file.ts';
import { fromLogCount } from '../../src/scorers/lexicon/trie.ts';
import { readVocabulary, readColumns, readModelAsset, writeModelAsset } from './files.ts';
import { countErrors, readDev, readLabelled } from './labelled.ts';
import { findSimilarGlyphs } from './glyph-similarity.ts';
import { readWords } from './text.ts';
import { findVariants } from './variants.ts';

/** Lower bound on a reading's frequency ratio: a writer may type a reading that no listed word uses. */
const MIN_READING_RATIO = 0.03;

const vocabulary = readVocabulary();

/** A reading's ratio is derived from the counts of the words in which the character has that reading. */
function findReadings(): ConfusionFile['readings'] {
  const readingCounts = vocabulary.tokens.map((token, id) => {
    const listed = vocabulary.syllables[id] ? pinyin(token, { toneType: 'num', type: 'array', multiple: true }) : [];
    return new Map(listed.map((reading, rank) => [reading, rank === 0 ? 1 : 0]));
  });
  for (const [word, count] of readWords()) {
    const readings = pinyin(word, { toneType: 'num', type: 'array', toneSandhi: false });
    [...word].forEach((character, i) => {
      const counts = readingCounts[vocabulary.getId(character)];
      if (counts.has(readings[i])) counts.set(readings[i], counts.get(readings[i])! + count);
    });
  }
  return readingCounts.map((counts) => {
    const total = [...counts.values()].reduce((sum, count) => sum + count, 0);
    return [...counts].map(([reading, count]) => [
      reading.replace(/\d/, ''),
      Number(/\d/.exec(reading)?.[0] ?? 0),
      Number(Math.max(MIN_READING_RATIO, count / total).toFixed(2)),
    ]);
  });
}

function findPinyinErrors(syllables: string[]): ConfusionFile['pinyinErrors'] {
  const listErrors = (syllable: string): ConfusionFile['pinyinErrors'][string] =>
    Object.fromEntries(
      syllables.flatMap((other) => {
        const errorType = other !== syllable && getPinyinErrorType(syllable, other);
        return errorType ? [[other, errorType]] : [];
      }),
    );
  return Object.fromEntries(syllables.map((syllable) => [syllable, listErrors(syllable)]));
}

const ngrams = decodeTrie(readModelAsset('tables/ngrams.bin'));
const readings = findReadings();
const frequencies = readings.map((listed, id) => (listed.length ? Math.round(fromLogCount(ngrams.single(id))) : 0));
const file: ConfusionFile = {
  frequencies,
  readings,
  pinyinErrors: findPinyinErrors([...new Set(readings.flat().map(([syllable]) => syllable))].sort()),
  shapes: findSimilarGlyphs(vocabulary, frequencies),
  ...countErrors(vocabulary, readLabelled(vocabulary)),
  variants: findVariants(vocabulary),
  // Each line has a word, followed by its misspellings. The list is model-written.
  knownMisspellings: readColumns(join(import.meta.dirname, 'known-misspellings.txt')).flatMap(
    ([correct, ...misspellings]) =>
      misspellings.map((misspelling): ConfusionFile['knownMisspellings'][number] => [
        vocabulary.getIds([...misspelling]),
        vocabulary.getIds([...correct]),
      ]),
  ),
};
writeModelAsset('tables/confusion.json.bin', JSON.stringify(file));

const confusion = new Confusion(file, vocabulary.embeddedCount);
for (const name of ['cscd-ns', 'nlpcc2023', 'sighan15']) {
  const covered = readDev(vocabulary, name).flatMap(({ sourceIds, targetIds }) =>
    sourceIds.flatMap((id, i) =>
      id === targetIds[i] ? [] : [confusion.getCandidates(id).some((candidate) => candidate.id === targetIds[i])],
    ),
  );
  console.log(`dev/${name}: the confusion sets cover ${covered.filter(Boolean).length} of ${covered.length} errors`);
}
