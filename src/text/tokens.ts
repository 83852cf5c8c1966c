import { HIDDEN } from '../core/placeholder.ts';

/** A sentence as the models read it: one token a Han character, mark, number or foreign word. */
export interface TokenizedSentence {
  tokens: string[];
  /** Where each token starts in the sentence, in UTF-16 units. */
  offsets: number[];
}

// BERT's vocabulary has these three, and any member of their class reads alike in Chinese context.
const ANY_WORD = 'abc';
const ANY_YEAR = '2012';
const ANY_NUMBER = '20';

/** Marks that BERT lacks or that have several spellings, by the one spelling we keep. */
const SPELLINGS = {
  '"': '“”「」『』',
  "'": '‘’',
  '-': '—–―─',
  '...': '…⋯',
  '，': ',',
  '！': '!',
  '？': '?',
  '：': ':',
  '；': ';',
  '（': '(〔',
  '）': ')〕',
  '【': '[',
  '】': ']',
  '《': '〈',
  '》': '〉',
  '·': '•・‧',
  '°': '℃',
};
const CANONICAL_MARKS = new Map(
  Object.entries(SPELLINGS).flatMap(([kept, others]) => [...others].map((other) => [other, kept])),
);

const TOKEN = new RegExp(
  [
    String.raw`(?<han>\p{sc=Han})`,
    String.raw`(?<number>\p{Nd}+(?:[.,]\p{Nd}+)*)`,
    String.raw`(?<word>[\p{LC}${HIDDEN}][\p{LC}\p{Nd}${HIDDEN}]*)`,
    // Casual writing uses a space between two Han characters as a comma.
    String.raw`(?<pause>(?<=\p{sc=Han})[\t\p{Zs}]+(?=\p{sc=Han}))`,
    String.raw`[^\s\p{M}\p{Cf}]`,
  ].join('|'),
  'gu',
);

function normalizeToken(match: RegExpExecArray): string {
  const { han, number, word, pause } = match.groups ?? {};
  if (han) return han;
  if (pause) return '，';
  const plain = (CANONICAL_MARKS.has(match[0]) ? match[0] : match[0].normalize('NFKC')).toLowerCase();
  if (number && plain.length > 1) return /^(?:19|20)\d\d$/.test(plain) ? ANY_YEAR : ANY_NUMBER;
  if (word) return /^[a-z]$/.test(plain) ? plain : ANY_WORD;
  return CANONICAL_MARKS.get(plain) ?? plain;
}

export const isHan = (token: string): boolean => /^\p{sc=Han}$/u.test(token);

export function tokenize(sentence: string): TokenizedSentence {
  const tokens: string[] = [];
  const offsets: number[] = [];
  for (const match of sentence.matchAll(TOKEN)) {
    const token = normalizeToken(match);
    // "——" or a run of English words says no more than its first member.
    if (token === tokens.at(-1) && !isHan(token)) continue;
    tokens.push(token);
    offsets.push(match.index);
  }
  return { tokens, offsets };
}
