// Finds idioms, set phrases and verse with a character or two wrong, missing or swapped.
import { FREQUENT, VERY_FREQUENT } from '../ngram/ngrams.ts';
import { isContiguous, type Edit } from '../edit.ts';
import type { NearMatch } from '../lexicon/phrases.ts';
import {
  belongsToOuterWord,
  boostEdit,
  isQuoted,
  listReplacements,
  raiseEdit,
  type Rule,
  type RuleContext,
} from './context.ts';

/** Enough for a finding at every sensitivity, and too little for an unattended fix. */
const STRONG_MATCH_PROBABILITY = 0.94;
/** For a wrong character of another syllable: how probable that error must be. */
const MIN_STRONG_LOG_PRIOR = -9;
const WEAK_MATCH_LOG_ODDS_OFFSET = 1.5;

function listEdits({ kind, start, phrase, offset }: NearMatch, ids: number[]): Edit[] {
  const probability = STRONG_MATCH_PROBABILITY;
  if (kind === 'replace') return listReplacements(ids, start, phrase, probability);
  const [index, replacement] = [start + offset, phrase.slice(offset, offset + (kind === 'swap' ? 2 : 1))];
  return [{ kind, start: index, end: kind === 'swap' ? index + 2 : index, replacement, probability }];
}

/** Whether the text is unlikely to resemble the phrase by chance or by a deliberate rewording. */
function isStrongMatch(match: NearMatch, edits: Edit[], { ids, tables }: RuleContext): boolean {
  const { vocabulary, confusion, ngrams, lexicon } = tables;
  const [{ start, end, replacement }] = edits;
  /** The highest log count of the pairs that token `index` is part of. */
  const getPairLogCount = (index: number): number =>
    Math.max(...[index - 1, index].map((i) => ngrams.countPair(ids, i)));
  // Three characters of a four-character phrase meet by chance too often.
  if (match.kind === 'insert') return false;
  if (match.kind === 'swap') return ngrams.countPair(ids, start) < FREQUENT && lexicon.findWordAt(ids, start).end < end;
  if (edits.length > 1) {
    return edits.every(
      (edit) => lexicon.findWordAt(ids, edit.start).logCount === 0 && getPairLogCount(edit.start) < VERY_FREQUENT,
    );
  }
  if (vocabulary.syllables[ids[start]] === vocabulary.syllables[replacement[0]]) return true;
  const candidate = confusion.getCandidates(ids[start]).find(({ id }) => id === replacement[0]);
  return getPairLogCount(start) < FREQUENT && (candidate?.prior ?? -Infinity) >= MIN_STRONG_LOG_PRIOR;
}

export const raiseFixedPhrases: Rule = (edits, context) => {
  const { ids, areAdjacent, tables } = context;
  for (const match of tables.phrases.findNearMatches(ids)) {
    const phraseEdits = listEdits(match, ids);
    if (!isContiguous(match, areAdjacent)) continue;
    if (isQuoted(context, match)) {
      // A quoted near match is a pun or a title, whatever the network says.
      edits = edits.filter(({ start, end }) => end <= match.start || start >= match.end);
    } else if (![match.start, match.end - 1].some((index) => belongsToOuterWord(context, match, index))) {
      const isStrong = isStrongMatch(match, phraseEdits, context);
      for (const edit of phraseEdits) {
        edits = isStrong ? raiseEdit(edits, edit) : boostEdit(edits, edit, WEAK_MATCH_LOG_ODDS_OFFSET);
      }
    }
  }
  return edits;
};
