// Differences that are one contiguous change, found in linear time by trimming the common prefix and suffix.
import type { Suggestion } from './finding.ts';

/**
 * The lengths of the common prefix and suffix of two sequences. The two never overlap. Where they could, the suffix
 * takes up to `preferredSuffixLength` items first, and the prefix takes the rest.
 */
export function measureCommonAffixes(
  before: { length: number },
  after: { length: number },
  areEqualAt: (beforeIndex: number, afterIndex: number) => boolean,
  preferredSuffixLength = 0,
): { prefixLength: number; suffixLength: number } {
  const [beforeLength, afterLength] = [before.length, after.length];
  const minLength = Math.min(beforeLength, afterLength);
  const extendSuffix = (length: number, maxLength: number): number => {
    while (length < maxLength && areEqualAt(beforeLength - 1 - length, afterLength - 1 - length)) length++;
    return length;
  };
  const minSuffixLength = extendSuffix(0, Math.min(minLength, preferredSuffixLength));
  let prefixLength = 0;
  while (prefixLength + minSuffixLength < minLength && areEqualAt(prefixLength, prefixLength)) prefixLength++;
  return { prefixLength, suffixLength: extendSuffix(minSuffixLength, minLength - prefixLength) };
}

/** One contiguous replacement: at offset `start`, `inserted` replaces `removed`. */
export interface TextChange {
  start: number;
  removed: string;
  inserted: string;
}

/**
 * The change that turns `before` into `after`. It splits no surrogate pair. `caret`, the offset in `after` at which the
 * edit ended, disambiguates repeated text.
 */
export function diffText(before: string, after: string, caret = after.length): TextChange {
  const areEqualAt = (beforeIndex: number, afterIndex: number): boolean => {
    const codeUnit = before.charCodeAt(beforeIndex);
    if (codeUnit !== after.charCodeAt(afterIndex)) return false;
    if ((codeUnit & 0xf800) !== 0xd800) return true;
    // A surrogate matches only if the other half of its pair does.
    const step = codeUnit < 0xdc00 ? 1 : -1;
    return before[beforeIndex + step] === after[afterIndex + step];
  };
  const { prefixLength, suffixLength } = measureCommonAffixes(before, after, areEqualAt, after.length - caret);
  return {
    start: prefixLength,
    removed: before.slice(prefixLength, before.length - suffixLength),
    inserted: after.slice(prefixLength, after.length - suffixLength),
  };
}

/** The corrected word is `prefix + inserted + suffix`. `removed` is shown before `inserted`. */
export interface SuggestionDiff {
  prefix: string;
  removed: string;
  inserted: string;
  suffix: string;
}

/** What `suggestion` changes in `original`, the prose of its finding. */
export function diffSuggestion(original: string, suggestion: Suggestion): SuggestionDiff {
  const { word, reason } = suggestion;
  const text = suggestion.prose ?? suggestion.text;
  // A replaced character is already underlined in the field. These three are anchored on unchanged characters.
  if (reason !== 'missing' && reason !== 'extra' && reason !== 'order')
    return { prefix: word.before, removed: '', inserted: text, suffix: word.after };
  const { start, removed, inserted } = diffText(original, text);
  return {
    prefix: word.before + original.slice(0, start),
    removed,
    inserted,
    suffix: original.slice(start + removed.length) + word.after,
  };
}
