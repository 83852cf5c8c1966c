import type { Replacement } from '../core/span.ts';
import { diffText } from '../core/text-diff.ts';

/** `edit` without the characters at its ends that it leaves unchanged in `source`. */
export function minimizeEdit(source: string, edit: Replacement): Replacement {
  const { start, removed, inserted } = diffText(source.slice(edit.start, edit.end), edit.text);
  return { start: edit.start + start, end: edit.start + start + removed.length, text: inserted };
}

/** The offset of the end of the last of the sorted `edits`, once all are applied. */
export const getEndOffset = (edits: readonly Replacement[]): number =>
  edits.reduce((offset, { start, end, text }) => offset + text.length - (end - start), edits.at(-1)?.end ?? 0);
