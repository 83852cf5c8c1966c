import type { Replacement } from '../../core/span.ts';
import { minimizeEdit } from '../minimize-edit.ts';
import type { NodeSpan, TextModel } from './text-model.ts';

/** A replacement inside one text node. Its text takes that node's formatting. */
export type NodeEdit = NodeSpan & Replacement;

function splitEdit(model: TextModel, edit: Replacement): NodeEdit[] | undefined {
  const { start, end, text } = minimizeEdit(model.text, edit);
  if (start === end) {
    // An insertion takes the formatting of the finding's own characters.
    const first = start === edit.start ? model.getNodeSpans(edit).at(0) : undefined;
    const caret = first ? { ...first, end: first.start } : model.getCaretSpan(start);
    return caret && (text ? [{ ...caret, text }] : []);
  }
  const nodeSpans = model.getNodeSpans({ start, end });
  if (nodeSpans.reduce((length, span) => length + span.end - span.start, 0) < end - start) return undefined;
  const characters = [...text];
  // Each node keeps its number of characters, and the last takes the rest.
  return nodeSpans.map((span, index) => {
    const count = index < nodeSpans.length - 1 ? [...span.node.data.slice(span.start, span.end)].length : Infinity;
    return { ...span, text: characters.splice(0, count).join('') };
  });
}

/**
 * Converts sorted `edits` to the least edits of text nodes, last first, so that applying one moves none of the rest.
 * Returns undefined if an edit would remove a block boundary or an opaque element.
 */
export function splitIntoNodeEdits(model: TextModel, edits: readonly Replacement[]): NodeEdit[] | undefined {
  const groups = edits.map((edit) => splitEdit(model, edit));
  return groups.every((group) => group !== undefined) ? groups.flat().reverse() : undefined;
}

/** Whether `edit` is an insertion after the last character of its node, so that its formatting is that before it. */
export const isAppend = ({ node, start }: NodeEdit): boolean => start === node.length;

export function replaceNodeData(edits: readonly NodeEdit[]): void {
  for (const { node, start, end, text } of edits) node.replaceData(start, end - start, text);
}
