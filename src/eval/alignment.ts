import { diffArrays } from 'diff';
import type { Replacement } from '../core/span.ts';
import { measureCommonAffixes } from '../core/text-diff.ts';

export const EDIT_KINDS = ['replace', 'missing', 'extra', 'order'] as const;
export type EditKind = (typeof EDIT_KINDS)[number];

/** `replace` covers one character. `missing` and `extra` cover a contiguous run, and `order` two transposed runs. */
export interface AlignedEdit extends Replacement {
  kind: EditKind;
}

/** A changed region. `start` is a code point index into the source. */
interface Hunk {
  start: number;
  removed: string[];
  added: string[];
}

/** In code points. A deletion and an equal insertion that span more than this are independent edits. */
const MAX_TRANSPOSITION_LENGTH = 8;

const getEnd = ({ start, removed }: Hunk): number => start + removed.length;
const getLengthChange = ({ removed, added }: Hunk): number => added.length - removed.length;

/** The number of character edits in a hunk whose sides are compared index by index. */
const countEdits = ({ removed, added }: Hunk): number =>
  Math.max(removed.length, added.length) - removed.filter((character, index) => character === added[index]).length;

/** Whether the hunk turns XY into YX. */
const isTransposition = ({ removed, added }: Hunk): boolean =>
  removed.length === added.length &&
  removed.length <= MAX_TRANSPOSITION_LENGTH &&
  removed[0] !== added[0] &&
  removed.join('').repeat(2).includes(added.join(''));

function trimHunk({ start, removed, added }: Hunk): Hunk {
  const { prefixLength, suffixLength } = measureCommonAffixes(removed, added, (i, j) => removed[i] === added[j]);
  const trimSide = (side: string[]): string[] => side.slice(prefixLength, side.length - suffixLength);
  return { start: start + prefixLength, removed: trimSide(removed), added: trimSide(added) };
}

function diffIntoHunks(source: string[], target: string[]): Hunk[] {
  const hunks: Hunk[] = [];
  let index = 0;
  for (const { added, removed, value } of diffArrays(source, target)) {
    if (added || removed) {
      if (hunks.length === 0 || getEnd(hunks.at(-1)!) < index) hunks.push({ start: index, removed: [], added: [] });
      const [hunk, side] = [hunks.at(-1)!, added ? 'added' : 'removed'] as const;
      hunk[side] = hunk[side].concat(value);
    }
    if (!added) index += value.length;
  }
  return hunks;
}

/** A diff has only insertions and deletions. This joins the pairs that are a transposition or a replacement. */
function mergeHunks(source: string[], hunks: Hunk[]): Hunk[] {
  const merged: Hunk[] = [];
  for (const hunk of hunks) {
    const previous = merged.at(-1);
    if (previous && getLengthChange(previous) * getLengthChange(hunk) < 0) {
      const union = trimHunk({
        start: previous.start,
        removed: source.slice(previous.start, getEnd(hunk)),
        added: [...previous.added, ...source.slice(getEnd(previous), hunk.start), ...hunk.added],
      });
      if (isTransposition(union) || countEdits(union) <= countEdits(previous) + countEdits(hunk)) {
        merged[merged.length - 1] = union;
        continue;
      }
    }
    merged.push(hunk);
  }
  return merged;
}

function findHunks(source: string[], target: string[]): Hunk[] {
  const whole = trimHunk({ start: 0, removed: source, added: target });
  const isEqualLength = source.length === target.length;
  // An insertion and a deletion cost 2, so no alignment is cheaper.
  if (isEqualLength && countEdits(whole) <= 2) return [whole];
  const hunks = mergeHunks(source, diffIntoHunks(source, target));
  const editCount = hunks.reduce((sum, hunk) => sum + countEdits(hunk), 0);
  return isEqualLength && countEdits(whole) < editCount ? [whole] : hunks;
}

/** Splits a hunk into hunks that are each of one kind. */
function* splitHunk(source: string[], hunk: Hunk): Generator<Hunk, void, undefined> {
  const { start, removed, added } = hunk;
  if (isTransposition(hunk)) return yield hunk;
  const [pairCount, extraCount] = [Math.min(removed.length, added.length), removed.length - added.length];
  // In 的的己 → 的已, the extra character is the repeated one, not the last one.
  if (
    pairCount > 0 &&
    extraCount > 0 &&
    removed.slice(0, extraCount).every((character, index) => character === source[start - extraCount + index])
  ) {
    yield { start, removed: removed.slice(0, extraCount), added: [] };
    return yield* splitHunk(source, { start: start + extraCount, removed: removed.slice(extraCount), added });
  }
  for (let index = 0; index < pairCount; index++) {
    if (removed[index] === added[index]) continue;
    const isSwap = index + 1 < pairCount && removed[index] === added[index + 1] && removed[index + 1] === added[index];
    const end = index + (isSwap ? 2 : 1);
    yield { start: start + index, removed: removed.slice(index, end), added: added.slice(index, end) };
    index = end - 1;
  }
  if (extraCount !== 0)
    yield { start: start + pairCount, removed: removed.slice(pairCount), added: added.slice(pairCount) };
}

function getKind({ removed, added }: Hunk): EditKind {
  if (removed.length === 0) return 'missing';
  if (added.length === 0) return 'extra';
  return removed.length === 1 ? 'replace' : 'order';
}

/** Moves each insertion and deletion to its leftmost equivalent index, so that equivalent edits are equal. */
function shiftLeft(source: string[], hunks: Hunk[]): Hunk[] {
  const shiftedHunks: Hunk[] = [];
  for (const hunk of hunks) {
    const previous = shiftedHunks.at(-1);
    if (getLengthChange(hunk) !== 0) {
      const run = hunk.removed.length > 0 ? hunk.removed : hunk.added;
      const minStart = previous ? getEnd(previous) : 0;
      for (; hunk.start > minStart && source[hunk.start - 1] === run.at(-1); hunk.start--) run.unshift(run.pop()!);
      if (previous && hunk.start === minStart && getKind(previous) === getKind(hunk)) {
        previous.removed = previous.removed.concat(hunk.removed);
        previous.added = previous.added.concat(hunk.added);
        continue;
      }
    }
    shiftedHunks.push(hunk);
  }
  return shiftedHunks;
}

/** The edits that turn `source` into `target`, sorted, with UTF-16 offsets into `source`. */
export function alignTexts(source: string, target: string): AlignedEdit[] {
  if (source === target) return [];
  const characters = [...source];
  const hunks = findHunks(characters, [...target]).flatMap((hunk) => [...splitHunk(characters, hunk)]);
  const offsets = [0];
  for (const character of characters) offsets.push(offsets.at(-1)! + character.length);
  return shiftLeft(characters, hunks).map((hunk) => ({
    kind: getKind(hunk),
    start: offsets[hunk.start],
    end: offsets[getEnd(hunk)],
    text: hunk.added.join(''),
  }));
}
