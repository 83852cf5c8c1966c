// A trie on disk is a run of variable-length integers: the number of levels, a flag, then for each level
// every parent's number of children, the children's codes as deltas, and their values.
// A code is the token, or, if the flag is set, the index of the child's suffix among its siblings: the `c` of `abc` is
// coded as the rank of `bc` among the children of `b`. Such ranks are small, which is what lets deflate shrink them.
import { Trie, type Level } from './trie.ts';

/** `isSuffixClosed` states that with any entry the trie also has that entry without its first token, as n-grams do. */
export function encodeTrie({ levels }: Trie, isSuffixClosed = false): Uint8Array {
  const bytes: number[] = [];
  const write = (number: number): void => {
    for (; number > 127; number >>>= 7) bytes.push((number & 127) | 128);
    bytes.push(number);
  };
  write(levels.length);
  write(Number(isSuffixClosed));
  let parentSuffixes = new Uint32Array();
  levels.forEach(({ firstChild, tokens, values }, depth) => {
    const parentCount = firstChild.length - 1;
    const suffixLevel = isSuffixClosed && depth > 1 ? levels[depth - 1] : undefined;
    const suffixes = new Uint32Array(tokens.length);
    for (let parent = 0; parent < parentCount; parent++) write(firstChild[parent + 1] - firstChild[parent]);
    for (let parent = 0; parent < parentCount; parent++) {
      let previous = suffixLevel?.firstChild[parentSuffixes[parent]] ?? 0;
      for (let node = firstChild[parent]; node < firstChild[parent + 1]; node++) {
        suffixes[node] = suffixLevel?.tokens.indexOf(tokens[node], previous) ?? tokens[node];
        write(suffixes[node] - previous);
        previous = suffixes[node];
      }
    }
    values.forEach(write);
    parentSuffixes = suffixes;
  });
  return Uint8Array.from(bytes);
}

/** Reads `target.length` integers into `target`, and returns the offset after them. */
function readIntegers(bytes: Uint8Array, offset: number, target: Uint16Array | Uint32Array): number {
  for (let index = 0; index < target.length; index++) {
    let byte = bytes[offset++];
    let number = byte & 127;
    for (let shift = 7; byte > 127; shift += 7) number |= ((byte = bytes[offset++]) & 127) << shift;
    target[index] = number;
  }
  return offset;
}

function accumulate(values: Uint32Array): void {
  for (let index = 1; index < values.length; index++) values[index] += values[index - 1];
}

/** Turns the deltas in `tokens` into tokens, and returns each node's suffix. */
function resolveCodes({ firstChild, tokens }: Level, parentSuffixes: Uint32Array, suffixLevel?: Level): Uint32Array {
  const suffixes = new Uint32Array(tokens.length);
  for (let parent = 0, node = 0; parent < parentSuffixes.length; parent++) {
    const end = firstChild[parent + 1];
    if (node === end) continue;
    for (let suffix = suffixLevel ? suffixLevel.firstChild[parentSuffixes[parent]] : 0; node < end; node++) {
      suffixes[node] = suffix += tokens[node];
      tokens[node] = suffixLevel ? suffixLevel.tokens[suffix] : suffix;
    }
  }
  return suffixes;
}

export function decodeTrie(bytes: Uint8Array): Trie {
  const [levelCount, isSuffixClosed] = bytes;
  const levels: Level[] = [];
  let [offset, suffixes]: [number, Uint32Array] = [2, new Uint32Array(1)];
  for (let depth = 0; depth < levelCount; depth++) {
    const firstChild = new Uint32Array(suffixes.length + 1);
    offset = readIntegers(bytes, offset, firstChild.subarray(1));
    accumulate(firstChild);
    const tokens = new Uint16Array(firstChild[suffixes.length]);
    offset = readIntegers(bytes, offset, tokens);
    // Log counts are below 128, so each is one byte.
    const level = { firstChild, tokens, values: new Uint8Array(bytes.subarray(offset, (offset += tokens.length))) };
    suffixes = resolveCodes(level, suffixes, isSuffixClosed && depth > 1 ? levels[depth - 1] : undefined);
    levels.push(level);
  }
  return new Trie(levels);
}
