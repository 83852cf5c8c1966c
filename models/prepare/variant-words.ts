// Writes the pairs of spellings that a document should not mix.
import { join } from 'node:path';
import { getDataPath, readColumns, readVocabulary, writeFile } from './files.ts';
import { readWords } from './text.ts';
import { findVariants } from './variants.ts';

/** Spellings with a meaning of their own, so that a careful writer may use both of a pair. */
const DISTINCT =
  /[作做]|^[一两三四几多千万第]+[分份]|^(?:标识|它们|其它|[分份][子数]|计画|连结|联接|丁宁|磁器|服事|就坐|入坐)$/;

/** A variant with less than this ratio of the recommended spelling's uses is never suggested. */
const MIN_ACCEPTED_RATIO = 0.1;

const vocabulary = readVocabulary();
const words = readWords();
// Outside the national standard the commoner spelling is recommended, except that 账 replaces 帐.
const getRank = (word: string): number => (word.includes('帐') ? 0 : words.get(word)!);
const pairs = [
  ...readColumns(getDataPath('words', 'variant-words.tsv')),
  ...findVariants(vocabulary).map(([word, index, intended]) =>
    [word, word.with(index, intended)].map((ids) => vocabulary.decode(ids)).sort((a, b) => getRank(a) - getRank(b)),
  ),
].filter((pair) => pair[0].length === pair[1].length && pair.every((word) => words.has(word) && !DISTINCT.test(word)));

// A pair that both sources list keeps the national standard's order.
const entries = [...Map.groupBy(pairs, (pair) => pair.toSorted().join()).values()].map(([[variant, recommended]]) => {
  const isAccepted = words.get(variant)! >= MIN_ACCEPTED_RATIO * words.get(recommended)!;
  return `${variant}${isAccepted ? '=' : '<'}${recommended}`;
});
const path = join(import.meta.dirname, '../../src/engine/document/consistency/variant-words.json');
writeFile(path, `${JSON.stringify(entries.join(' '))}\n`);
console.log(`${entries.length} pairs`);
