import { insertText } from './insert-text.ts';
import { isPasswordField } from './password.ts';
import { applyReplacements, type Replacement } from '../../core/span.ts';

export type TextField = HTMLTextAreaElement | HTMLInputElement;

export const isTextField = (node: unknown): node is TextField =>
  node instanceof HTMLTextAreaElement || node instanceof HTMLInputElement;

/** Password fields, even while revealed, and fields that the user cannot edit are never read. */
export const isCheckable = (field: TextField): boolean =>
  !isPasswordField(field) &&
  ['textarea', 'text', 'search'].includes(field.type) &&
  !field.readOnly &&
  !field.matches(':disabled');

/** Maps `offset` through `replacements`. An offset inside a replaced span maps to the span's end. */
function mapOffset(replacements: readonly Replacement[], offset: number): number {
  const preceding = replacements.filter(({ start }) => start < offset);
  const lengthDelta = preceding.reduce((sum, { start, end, text }) => sum + text.length - (end - start), 0);
  return Math.max(offset, preceding.at(-1)?.end ?? 0) + lengthDelta;
}

/** Applies sorted `replacements` as user input: one undo step and an `input` event. The selection is mapped. */
export function replaceSpans(field: TextField, replacements: readonly Replacement[]): boolean {
  const { scrollTop, scrollLeft, maxLength, value, selectionStart, selectionEnd } = field;
  const [start, end] = [replacements[0].start, replacements.at(-1)!.end];
  const replaced = applyReplacements(value, replacements);
  const text = replaced.slice(start, end + replaced.length - value.length);
  // The browser would truncate the inserted text to `maxLength` after deleting the selection.
  if (maxLength >= 0 && replaced.length > maxLength) return false;
  field.focus({ preventScroll: true });
  // execCommand() edits the focused element.
  if ((field.getRootNode() as Document | ShadowRoot).activeElement !== field) return false;
  field.setSelectionRange(start, end);
  const isInserted = insertText(field, text);
  field.setSelectionRange(mapOffset(replacements, selectionStart ?? end), mapOffset(replacements, selectionEnd ?? end));
  field.scrollTo({ top: scrollTop, left: scrollLeft, behavior: 'instant' });
  return isInserted;
}
