// Edited text has 的的 and 在在 across word boundaries (目的的, 现在在), so the n-gram model underrates a doubled function word.
import { belongsToOuterWord, raiseEdit, type Rule } from './context.ts';

const FUNCTION_WORDS = '的了是在和与被也就从';
/** Enough for a finding at the default sensitivity, and too little for an unattended fix. */
const DOUBLED_WORD_PROBABILITY = 0.9;

export const raiseDoubledWords: Rule = (edits, context) => {
  const { ids, areAdjacent, tables } = context;
  for (const [index, id] of ids.entries()) {
    const span = { start: index - 1, end: index + 1 };
    const isDoubled = id === ids[index - 1] && id !== ids[index + 1] && areAdjacent(index - 1);
    if (!isDoubled || !FUNCTION_WORDS.includes(tables.vocabulary.tokens[id])) continue;
    const word = tables.lexicon.findWordAt(ids, index);
    if (word.end - word.start > 2 || [index - 1, index].some((i) => belongsToOuterWord(context, span, i))) continue;
    edits = raiseEdit(edits, {
      kind: 'delete',
      start: index,
      end: index + 1,
      replacement: [],
      probability: DOUBLED_WORD_PROBABILITY,
    });
  }
  return edits;
};
