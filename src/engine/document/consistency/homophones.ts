// Groups the short windows of a document that sound alike.
import type { DocumentIds } from './inconsistency.ts';

const SYLLABLE_BITS = 9;
const HASH_MULTIPLIER = 0x9e3779b1;
const ID_COUNT = 2 ** 16;
const MIXED = -1;

/** A counting sort: the offsets of each of `groups`, in order. `counts` holds the size of every group. */
function listOffsets(groupsByOffset: Int32Array, counts: Int32Array, groups: number[]): number[][] {
  const [offsets, nextIndexes] = [new Array<number>(groupsByOffset.length + 1), new Int32Array(counts.length)];
  // Index 0 marks a group that is not listed.
  let length = 1;
  for (const group of groups) {
    nextIndexes[group] = length;
    length += counts[group];
  }
  for (let offset = 0; offset < groupsByOffset.length; offset++) {
    const group = groupsByOffset[offset];
    if (nextIndexes[group] > 0) offsets[nextIndexes[group]++] = offset;
  }
  return groups.map((group) => offsets.slice(nextIndexes[group] - counts[group], nextIndexes[group]));
}

/**
 * Returns the sorted offsets of each group of at least `minCount` windows of `length` (2 or 3) characters that have the
 * same syllables and more than one spelling. It runs on every keystroke, so it is a chained hash table in typed arrays.
 * Groups are numbered densely and the text is read only in order, because cache misses dominate in a long document.
 */
export function groupHomophones(
  ids: DocumentIds,
  syllables: readonly number[],
  length: number,
  minCount: number,
): number[][] {
  const hashBits = Math.min(length * SYLLABLE_BITS, 32 - Math.clz32(ids.length | 1));
  // Groups are numbered from 1, so that 0 means none.
  const [buckets, groupsByOffset] = [new Int32Array(2 ** hashBits), new Int32Array(ids.length)];
  const [keys, nextGroups, counts] = Array.from({ length: 3 }, () => new Int32Array(ids.length + 1));
  // A group's only spelling, or MIXED.
  const spellings = new Float64Array(ids.length + 1);
  const mixedGroups: number[] = [];

  const keyMask = 2 ** (length * SYLLABLE_BITS) - 1;
  for (let end = 0, key = 0, runLength = 0, groupCount = 0; end < ids.length; end++) {
    const syllable = syllables[ids[end]];
    key = ((key << SYLLABLE_BITS) | syllable) & keyMask;
    runLength = syllable ? runLength + 1 : 0;
    if (runLength < length) continue;

    const start = end + 1 - length;
    let spelling = 0;
    for (let offset = start; offset <= end; offset++) spelling = spelling * ID_COUNT + ids[offset];
    const bucket = Math.imul(key, HASH_MULTIPLIER) >>> (32 - hashBits);
    let group = buckets[bucket];
    while (group > 0 && keys[group] !== key) group = nextGroups[group];
    if (group === 0) {
      group = ++groupCount;
      keys[group] = key;
      spellings[group] = spelling;
      nextGroups[group] = buckets[bucket];
      buckets[bucket] = group;
    } else if (spellings[group] !== spelling && spellings[group] !== MIXED) {
      spellings[group] = MIXED;
      mixedGroups.push(group);
    }
    groupsByOffset[start] = group;
    counts[group]++;
  }
  return listOffsets(
    groupsByOffset,
    counts,
    mixedGroups.filter((group) => counts[group] >= minCount),
  );
}
