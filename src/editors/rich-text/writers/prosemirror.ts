import type { EditorView } from 'prosemirror-view';
import { isAppend } from '../node-edits.ts';
import { selectAndNotify } from '../selection.ts';
import type { NodeSpan } from '../text-model.ts';
import type { Writer } from './writer.ts';

interface DocumentView {
  update(...args: unknown[]): boolean;
}
/** Tiptap sets `editor`. */
type Root = HTMLElement & { pmViewDesc?: DocumentView; editor?: { view?: EditorView } };

/** The key of the metadata that prosemirror-history's `closeHistory()` sets. */
const CLOSE_HISTORY = 'closeHistory$';
const viewsByDocumentView = new WeakMap<DocumentView, EditorView>();

/**
 * No DOM property refers to a plain ProseMirror's view, but the view passes itself to `documentView.update()`. A
 * mutation that changes nothing makes it call that, and a selection change makes it read the mutation at once.
 */
function captureView(root: Root, documentView: DocumentView, { node }: NodeSpan): EditorView | undefined {
  const { update } = documentView;
  documentView.update = (...args): boolean => {
    const view = args.find((value) => (value as Partial<EditorView> | undefined)?.dispatch) as EditorView | undefined;
    if (view) viewsByDocumentView.set(documentView, view);
    return update.apply(documentView, args);
  };
  try {
    // The selection already may be at one of the offsets.
    for (const offset of [node.length, 0]) {
      if (viewsByDocumentView.has(documentView)) break;
      root.appendChild(root.ownerDocument.createTextNode('')).remove();
      selectAndNotify({ node, start: offset, end: offset });
    }
  } finally {
    Reflect.deleteProperty(documentView, 'update');
  }
  return viewsByDocumentView.get(documentView);
}

export function findProseMirrorWriter(root: Root, span: NodeSpan): Writer | undefined {
  const documentView = root.pmViewDesc;
  if (!documentView) return undefined;
  const view = root.editor?.view ?? viewsByDocumentView.get(documentView) ?? captureView(root, documentView, span);
  if (!view) return undefined;
  return (edits) => {
    if (!edits.every(({ node }) => root.contains(node))) return false;
    const { doc, schema, tr } = view.state;
    for (const edit of edits) {
      const from = view.posAtDOM(edit.node, edit.start);
      const to = from + edit.end - edit.start;
      // The DOM is ahead of the state until the view has read a change.
      if (doc.textBetween(from, to) !== edit.node.data.slice(edit.start, edit.end)) return false;
      const { nodeBefore, nodeAfter } = doc.resolve(from);
      const marks = (isAppend(edit) ? nodeBefore : nodeAfter)?.marks;
      tr.replaceWith(from, to, edit.text ? schema.text(edit.text, marks) : []);
    }
    view.dispatch(tr.setMeta(CLOSE_HISTORY, true));
    // Otherwise the next keystroke could join the fix's undo step.
    if (view.state.doc !== doc) view.dispatch(view.state.tr.setMeta(CLOSE_HISTORY, true));
    return true;
  };
}
