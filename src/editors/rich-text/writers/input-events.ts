import { getWindow } from '../../geometry.ts';
import type { NodeEdit } from '../node-edits.ts';
import { selectNodeSpan } from '../selection.ts';
import { UndoGroups } from './undo-groups.ts';
import { hasOutdatedWangEditorNode } from './wangeditor.ts';
import type { Writer } from './writer.ts';

/** Returns true if an editor, such as Slate or wangEditor, cancels the event to apply `edit` to its own model. */
function dispatchBeforeInput({ node, start, end, text }: NodeEdit, root: HTMLElement): boolean {
  const { InputEvent, StaticRange } = getWindow(root);
  const range = new StaticRange({ startContainer: node, startOffset: start, endContainer: node, endOffset: end });
  // Slate reads the target range of no other type of deletion.
  const input = text ? { inputType: 'insertText', data: text } : { inputType: 'deleteByCut' };
  const init = { ...input, targetRanges: [range], bubbles: true, cancelable: true, composed: true };
  return !root.dispatchEvent(new InputEvent('beforeinput', init));
}

/** The browser inserts at the edge of a node outside a link, or in the previous node. A replacement stays inside. */
function widenEdgeInsertion(edit: NodeEdit): NodeEdit {
  const { node, start, end, text } = edit;
  const [first = '', last = ''] = [/^./su.exec(node.data)?.[0], /.$/su.exec(node.data.slice(-2))?.[0]];
  if (start === node.length) return { ...edit, start: start - last.length, text: last + text };
  return end === 0 ? { ...edit, end: first.length, text: text + first } : edit;
}

function inputEdit(edit: NodeEdit, replaceSelection: (text: string) => boolean): boolean {
  const { node, start, end, text } = edit;
  selectNodeSpan(edit);
  if (text.length !== 1 || end - start < node.length || !node.parentElement?.closest('a'))
    return replaceSelection(text);
  // Chromium removes a link whose whole text is replaced by one character, but not by two.
  if (!replaceSelection(text + text)) return false;
  node.ownerDocument.getSelection()?.modify('extend', 'backward', 'character');
  return replaceSelection('');
}

/** The writer for any other editor: it inputs each edit as a user would. */
export function createInputWriter(root: HTMLElement, getText: () => string, signal: AbortSignal): Writer {
  const undoGroups = new UndoGroups(root, getText, signal);
  // An `input` listener may have replaced the nodes.
  const isIntact = ({ node, end }: NodeEdit): boolean => root.contains(node) && end <= node.length;
  return (edits) =>
    !hasOutdatedWangEditorNode(root, edits) &&
    undoGroups.runGrouped((replaceSelection) =>
      edits.every((edit) => {
        if (!isIntact(edit)) return false;
        selectNodeSpan(edit);
        return (
          dispatchBeforeInput(edit, root) || (isIntact(edit) && inputEdit(widenEdgeInsertion(edit), replaceSelection))
        );
      }),
    );
}
