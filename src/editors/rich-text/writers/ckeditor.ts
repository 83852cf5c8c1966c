import type { Editor } from 'ckeditor5';
import { isAppend } from '../node-edits.ts';
import type { Writer } from './writer.ts';

export function findCkeditorWriter(root: HTMLElement & { ckeditorInstance?: Editor | null }): Writer | undefined {
  const editor = root.ckeditorInstance;
  if (!editor) return undefined;
  return (edits) => {
    const { mapper, view } = editor.editing;
    const viewPositions = edits.map(({ node, start }) => view.domConverter.domPositionToView(node, start));
    if (!viewPositions.every((position) => position !== null)) return false;
    const positions = viewPositions.map((position) => mapper.toModelPosition(position));
    editor.model.change((writer) =>
      edits.forEach((edit, index) => {
        const [start, length] = [positions[index], edit.end - edit.start];
        const source = start.textNode ?? (isAppend(edit) ? start.nodeBefore : start.nodeAfter);
        // A marker, such as a comment's, includes only text inserted strictly inside it. It begins and ends with a node.
        const insertsBefore = edit.start > 0;
        const attributes = [...(source?.getAttributes() ?? [])];
        if (edit.text) writer.insertText(edit.text, attributes, insertsBefore ? start : start.getShiftedBy(length));
        const removalStart = insertsBefore ? start.getShiftedBy(edit.text.length) : start;
        if (length > 0) writer.remove(writer.createRange(removalStart, removalStart.getShiftedBy(length)));
      }),
    );
    return true;
  };
}
