// Generates missing, extra and swapped characters.
import type { Random } from './random.ts';
import { confusion, confusionFile, lexicon, vocabulary } from './tables.ts';

const FUNCTION_WORDS = vocabulary.getIds([
  ...'的的的的的的了了了是是是在在有和与为一不对到也就都而及于地得中上着被将会要这个等以',
]);
const hanIds = [...vocabulary.tokens.keys()].filter((id) => vocabulary.isHan(id));

/** Returns `ids`, which include START and END, with one error at the Han character `index`, or unchanged. */
export function injectStructuralError(ids: number[], index: number, random: Random): number[] {
  const [id, next, draw] = [ids[index], ids[index + 1], random.nextFloat()];
  const isInWord = lexicon.findWordAt(ids, index).logCount > 0;
  const insertAfter = (...inserted: number[]): number[] => ids.toSpliced(index + inserted.length, 0, ...inserted);
  // The last token is never dropped: an unfinished sentence is not an error.
  if (draw < 0.4)
    return index + 2 < ids.length && (isInWord || random.nextBoolean(0.35)) ? ids.toSpliced(index, 1) : ids;
  if (draw < 0.55)
    return vocabulary.isHan(next) && (isInWord || random.nextBoolean(0.35)) ? ids.toSpliced(index, 2, next, id) : ids;
  if (draw < 0.66) return insertAfter(id);
  if (draw < 0.76) return lexicon.findWordAt([id, next], 0).logCount > 0 ? insertAfter(id, next) : ids;
  if (draw < 0.87) return insertAfter(random.pickWeighted(FUNCTION_WORDS, () => 1)!);
  if (draw < 0.93)
    return insertAfter(random.pickWeighted(confusion.getCandidates(id), ({ prior }) => Math.exp(prior))?.id ?? id);
  // An input method completes the character to a word.
  const getWeight = (other: number): number =>
    lexicon.trie.pair(id, other) ** 3 + 1e-4 * confusionFile.frequencies[other];
  return insertAfter(random.pickWeighted(hanIds, getWeight)!);
}
