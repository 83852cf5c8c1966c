/** The first index at which `isReached` holds, or `items.length`. It must hold for every later item too. */
export function findFirstIndex<Item>(
  items: readonly Item[],
  isReached: (item: Item, index: number) => boolean,
): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isReached(items[middle], middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
