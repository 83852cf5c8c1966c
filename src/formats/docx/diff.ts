import { diffChars } from 'diff';
import type { Replacement } from '../../core/span.ts';
import { isWritableText, splitAtStructure } from './writable.ts';

/** A paragraph with more changed characters than this becomes one replacement, which bounds the time to compare it. */
const MAX_EDIT_LENGTH = 2000;

function diffProse(original: string, edited: string, start: number): Replacement[] {
  const changes = diffChars(original, edited, { maxEditLength: MAX_EDIT_LENGTH });
  if (!changes) return [{ start, end: start + original.length, text: edited }];
  const replacements: Replacement[] = [];
  let offset = start;
  for (const { value, added, removed } of changes) {
    if (added || removed) {
      if (replacements.at(-1)?.end !== offset) replacements.push({ start: offset, end: offset, text: '' });
      if (added) replacements.at(-1)!.text += value;
      else replacements.at(-1)!.end += value.length;
    }
    if (!added) offset += value.length;
  }
  return replacements;
}

/** The replacements that turn a document's `originalText` into `text`, which must satisfy `isWritableText`. */
export function diffDocumentText(originalText: string, text: string): Replacement[] {
  if (!isWritableText(originalText, text)) throw new RangeError('The text changes the structure of the document.');
  const pieces = splitAtStructure(text);
  let end = 0;
  return splitAtStructure(originalText).flatMap((original, index) => {
    end += original.length;
    return original === pieces[index] ? [] : diffProse(original, pieces[index], end - original.length);
  });
}
