import type { ConfusionFile } from '../../src/scorers/confusion/confusion.ts';
import type { Vocabulary } from '../../src/text/vocabulary.ts';
import { readWords } from './text.ts';

/** Maps a character to the one that style guides prefer, in words that edited text spells both ways. */
const PREFERRED = new Map(['帐账', '像象', '分份', '它他', '作做', '做作'].map((pair) => [pair[0], pair[1]]));
/** A spelling is accepted if it has this count, and this ratio to the preferred spelling's count. */
const [MIN_COUNT, MIN_RATIO] = [20, 0.1];

export function findVariants(vocabulary: Vocabulary): ConfusionFile['variants'] {
  const words = readWords();
  return [...words].flatMap(([word, count]) =>
    [...word].flatMap((character, index): ConfusionFile['variants'] => {
      const preferred = PREFERRED.get(character);
      const preferredCount = preferred && word.length > 1 && words.get([...word].with(index, preferred).join(''));
      const isAccepted = preferredCount && count >= Math.max(MIN_COUNT, MIN_RATIO * preferredCount);
      return isAccepted ? [[vocabulary.getIds([...word]), index, vocabulary.getId(preferred)]] : [];
    }),
  );
}
