// Keeps the `limit` best of a stream in an array, best first. Of equal scores, the earlier wins.
interface Scored {
  score: number;
}

/** Lets the caller skip allocating an entry that would be dropped. */
export const isInTop = (top: Scored[], score: number, limit: number): boolean =>
  top.length < limit || score > top[limit - 1].score;

export function insertIntoTop<Entry extends Scored>(top: Entry[], entry: Entry, limit: number): void {
  let index = Math.min(top.length, limit - 1);
  for (; index > 0 && top[index - 1].score < entry.score; index--) top[index] = top[index - 1];
  top[index] = entry;
}
