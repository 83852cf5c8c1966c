// Which changes to a document's text can be written back. It needs only the text, and loads no parser.
import type { Replacement } from '../../core/span.ts';
import { diffText } from '../../core/text-diff.ts';

/** Stands for a field, an equation or an inline picture. U+FFFC would be invisible in a text field. */
export const OBJECT_PLACEHOLDER = '⬚';

/**
 * The characters that stand for paragraph ends, breaks, tabs, non-breaking hyphens and objects, and those that XML
 * cannot hold.
 */
// eslint-disable-next-line no-control-regex -- XML 1.0 forbids most control characters
const STRUCTURAL_CHARACTER = /([\0-\x1f\u2011⬚\uFFFE\uFFFF\p{Surrogate}])/u;

/** Alternates between prose, which may be empty, and one structural character. */
export const splitAtStructure = (text: string): string[] => text.split(STRUCTURAL_CHARACTER);

/** Whether `text` differs from `originalText` only within existing prose, whose formatting new text can inherit. */
export function isWritableText(originalText: string, text: string): boolean {
  const [originalPieces, pieces] = [originalText, text].map(splitAtStructure);
  return (
    pieces.length === originalPieces.length &&
    originalPieces.every((piece, index) => piece === pieces[index] || (index % 2 === 0 && piece !== ''))
  );
}

/** Reduces `replacement` to the characters of `text` that it changes. */
export function trimReplacement(text: string, replacement: Replacement): Replacement {
  const { start, removed, inserted } = diffText(text.slice(replacement.start, replacement.end), replacement.text);
  return { start: replacement.start + start, end: replacement.start + start + removed.length, text: inserted };
}

/** Whether `writeDocx` accepts `replacement` in a document with the text `text`. */
export function isWritableReplacement(text: string, replacement: Replacement): boolean {
  const { start, end, text: inserted } = trimReplacement(text, replacement);
  // Two code units on each side hold the adjacent characters, of which an insertion needs one to be prose.
  const before = text.slice(Math.max(0, start - 2), start).replace(/^\p{Surrogate}(?=[^])/u, '');
  const after = text.slice(end, end + 2).replace(/(?<=[^])\p{Surrogate}$/u, '');
  const removed = text.slice(start, end);
  return (
    !STRUCTURAL_CHARACTER.test(removed) &&
    !STRUCTURAL_CHARACTER.test(inserted) &&
    isWritableText(before + removed + after, before + inserted + after)
  );
}
