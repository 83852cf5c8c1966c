// Some misspellings are so common that the lexicon and the networks have learnt them as words.
import { isContiguous } from '../edit.ts';
import { belongsToOuterWord, boostEdit, isQuoted, listReplacements, raiseEdit, type Rule } from './context.ts';

/** Two characters may meet by chance, so such a match only adds to the network's log-odds. */
const PAIR_LOG_ODDS_OFFSET = 4;
const LONG_MATCH_PROBABILITY = 0.97;
const IDIOM_LENGTH = 4;

export const raiseKnownMisspellings: Rule = (edits, context) => {
  const { ids, areAdjacent, tables } = context;
  for (const start of ids.keys()) {
    for (const [{ length }, intended] of tables.confusion.findKnownMisspellings(ids, start)) {
      const span = { start, end: start + length };
      const replacements = listReplacements(ids, start, intended, LONG_MATCH_PROBABILITY);
      const indices =
        length < IDIOM_LENGTH ? intended.map((_, i) => start + i) : replacements.map((edit) => edit.start);
      if (!isContiguous(span, areAdjacent) || (length >= IDIOM_LENGTH && isQuoted(context, span))) continue;
      if (indices.some((index) => belongsToOuterWord(context, span, index))) continue;

      for (const edit of replacements) {
        edits = length > 2 ? raiseEdit(edits, edit) : boostEdit(edits, edit, PAIR_LOG_ODDS_OFFSET);
      }
    }
  }
  return edits;
};
