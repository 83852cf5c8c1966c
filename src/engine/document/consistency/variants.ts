// Finds accepted variants of one word that a document mixes: 帐号 and 账号.
import type { Tables } from '../../../scorers/tables.ts';
import type { Vocabulary } from '../../../text/vocabulary.ts';
import type { DocumentIds, Inconsistency } from './inconsistency.ts';
import VARIANT_WORDS from './variant-words.json' with { type: 'json' };

interface Spelling {
  ids: number[];
  /** It identifies the word. */
  recommended: string;
  isRecommended: boolean;
  /** Whether it may be suggested. */
  isAccepted: boolean;
}

/** By first token id, longest first. */
const indexes = new WeakMap<Vocabulary, (Spelling[] | undefined)[]>();

function getIndex(vocabulary: Vocabulary): (Spelling[] | undefined)[] {
  if (indexes.has(vocabulary)) return indexes.get(vocabulary)!;
  // An entry is a variant, then = if it is accepted or < if it is rare, then the recommended spelling.
  const words = new Map(
    VARIANT_WORDS.split(' ').flatMap((entry) => {
      const [variant, recommended] = entry.split(/[=<]/);
      return [variant, recommended].map((word) => [
        word,
        { recommended, isAccepted: word === recommended || entry.includes('=') },
      ]);
    }),
  );
  const index = new Array<Spelling[] | undefined>(vocabulary.tokens.length).fill(undefined);
  for (const [word, fields] of [...words].sort(([a], [b]) => b.length - a.length)) {
    const ids = vocabulary.getIds([...word]);
    (index[ids[0]] ??= []).push({ ...fields, ids, isRecommended: word === fields.recommended });
  }
  indexes.set(vocabulary, index);
  return index;
}

export function findMixedVariants(ids: DocumentIds, { vocabulary, lexicon }: Tables): Inconsistency[] {
  const index = getIndex(vocabulary);
  const occurrences: { start: number; end: number; spelling: Spelling }[] = [];
  for (let start = 0; start < ids.length; start++) {
    const spelling = index[ids[start]]?.find((candidate) => candidate.ids.every((id, i) => id === ids[start + i]));
    if (spelling) occurrences.push({ start, end: start + spelling.ids.length, spelling });
  }

  // The 部份 of 全部份额 is no word: each of its ends belongs to another. A longer word that holds it all is harmless.
  const isWord = ({ start, end }: (typeof occurrences)[number]): boolean =>
    [start, end - 1].every((offset) => {
      const word = lexicon.findWordAt(ids, offset);
      return word.start <= start && word.end >= end;
    });
  return [...Map.groupBy(occurrences, ({ spelling }) => spelling.recommended).values()].flatMap((group) => {
    if (group.every(({ spelling }) => spelling === group[0].spelling)) return [];
    const [usual, ...others] = [...Map.groupBy(group.filter(isWord), ({ spelling }) => spelling).values()].sort(
      (a, b) =>
        Number(b[0].spelling.isAccepted) - Number(a[0].spelling.isAccepted) ||
        b.length - a.length ||
        Number(b[0].spelling.isRecommended) - Number(a[0].spelling.isRecommended),
    );
    return others
      .flat()
      .map(({ start, end }) => ({ start, end, usualStart: usual[0].start, usualCount: usual.length }));
  });
}
