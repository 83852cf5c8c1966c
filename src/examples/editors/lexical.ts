import { createEmptyHistoryState, registerHistory } from '@lexical/history';
import { $generateNodesFromDOM } from '@lexical/html';
import { LinkNode } from '@lexical/link';
import { HeadingNode, QuoteNode, registerRichText } from '@lexical/rich-text';
import { $getRoot, createEditor, type LexicalEditor } from 'lexical';

const HISTORY_MERGE_DELAY_MS = 300;

export function mountEditor(container: HTMLElement, html: string): LexicalEditor {
  const editor = createEditor({
    namespace: 'example',
    nodes: [HeadingNode, QuoteNode, LinkNode],
    onError: reportError,
  });
  editor.setRootElement(
    container.appendChild(Object.assign(document.createElement('div'), { contentEditable: 'true' })),
  );
  registerRichText(editor);
  registerHistory(editor, createEmptyHistoryState(), HISTORY_MERGE_DELAY_MS);
  editor.update(() => $getRoot().append(...$generateNodesFromDOM(editor, Document.parseHTMLUnsafe(html))), {
    discrete: true,
  });
  return editor;
}
