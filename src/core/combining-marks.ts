import type { Replacement } from './span.ts';

const CHARACTER_WITH_MARKS = /\P{M}\p{M}*/gu;
const MARKS = /\p{M}*/uy;

/**
 * Adjusts a replacement in `source` so that a variation selector or combining mark stays with its base character: it
 * is removed with a replaced character, and moves with a retained one.
 */
export function attachCombiningMarks(source: string, { start, end, text }: Replacement): Replacement {
  MARKS.lastIndex = end;
  // There is no match if `end` is past the end of `source`, as for an outdated finding.
  const extendedEnd = end + (MARKS.exec(source)?.[0].length ?? 0);
  const originals: string[] = source.slice(start, extendedEnd).match(CHARACTER_WITH_MARKS) ?? [];
  const restoreMarks = (character: string): string => {
    const index = originals.findIndex((original) => original.startsWith(character));
    return index < 0 ? character : originals.splice(index, 1)[0];
  };
  return { start, end: extendedEnd, text: text.replace(CHARACTER_WITH_MARKS, restoreMarks) };
}
