// Reads and edits each editor through its own API, as a site's script or a collaborator does.
import { $generateHtmlFromNodes } from '@lexical/html';
import { $createTextNode, $getRoot } from 'lexical';
import { DOMSerializer } from 'prosemirror-model';
import { getCheckElement } from '../../../src/entries/codemirror.ts';

const linesToHtml = (text) => text.replace(/^.*$/gm, '<p>$&</p>');
const getLineStart = (text, lineIndex) => text.split('\n', lineIndex).reduce((sum, line) => sum + line.length + 1, 0);

function replaceInParagraph(root, lineIndex, start, end, text) {
  const paragraph = root.children[lineIndex];
  paragraph.normalize();
  paragraph.firstChild.replaceData(start, end - start, text);
}

const createProseMirrorDriver = (view) => ({
  getHtml() {
    const fragment = DOMSerializer.fromSchema(view.state.schema).serializeFragment(view.state.doc.content);
    return Array.from(fragment.children, ({ outerHTML }) => outerHTML).join('');
  },
  onChange(listener) {
    const updateState = view.updateState.bind(view);
    view.updateState = (state) => (state.doc !== view.state.doc && listener(), updateState(state));
  },
  replace(lineIndex, start, end, text) {
    const lineStart = view.state.doc.resolve(0).posAtIndex(lineIndex) + 1;
    view.dispatch(view.state.tr.insertText(text, lineStart + start, lineStart + end));
  },
  destroy: () => view.destroy(),
});

/** `replace(lineIndex, start, end, text)` edits a paragraph that has no markup. */
export const DRIVER_FACTORIES = {
  textarea: (field) => ({
    getHtml: () => linesToHtml(field.value),
    onChange: (listener) => field.addEventListener('input', listener),
    replace(lineIndex, start, end, text) {
      const lineStart = getLineStart(field.value, lineIndex);
      field.setRangeText(text, lineStart + start, lineStart + end);
    },
  }),
  contenteditable: (root) => ({
    getHtml: () => root.innerHTML,
    onChange: (listener) => root.addEventListener('input', listener),
    replace: (...edit) => replaceInParagraph(root, ...edit),
  }),
  ProseMirror: createProseMirrorDriver,
  Tiptap: (editor) => ({
    ...createProseMirrorDriver(editor.view),
    onChange: (listener) => editor.on('update', listener),
    destroy: () => editor.destroy(),
  }),
  Quill: (quill) => ({
    getHtml: () => quill.getSemanticHTML(),
    onChange: (listener) => quill.on('text-change', (_, __, source) => source === 'user' && listener()),
    replace(lineIndex, start, end, text) {
      const index = getLineStart(quill.getText(), lineIndex) + start;
      quill.deleteText(index, end - start);
      quill.insertText(index, text);
    },
  }),
  Lexical: (editor) => ({
    getHtml: () => editor.read(() => $generateHtmlFromNodes(editor)),
    onChange: (listener) => editor.registerTextContentListener(listener),
    replace: (lineIndex, start, end, text) =>
      editor.update(() => {
        const node = $getRoot().getChildAtIndex(lineIndex).getFirstChild();
        node.replace($createTextNode(node.spliceText(start, end - start, text).getTextContent()));
      }),
    destroy: () => editor.setRootElement(null),
  }),
  'CKEditor 5': (editor) => ({
    getHtml: () => editor.getData(),
    onChange: (listener) => editor.model.document.on('change:data', listener),
    replace: (lineIndex, start, end, text) =>
      editor.model.change((writer) => {
        const paragraph = editor.model.document.getRoot().getChild(lineIndex);
        writer.remove(writer.createRange(...[start, end].map((offset) => writer.createPositionAt(paragraph, offset))));
        writer.insertText(text, paragraph, start);
      }),
    destroy: () => editor.destroy(),
  }),
  TinyMCE: (editor) => ({
    getHtml: () => editor.getContent(),
    onChange: (listener) => editor.on('change', listener),
    replace: (...edit) => replaceInParagraph(editor.getBody(), ...edit),
    destroy: () => editor.remove(),
  }),
  wangEditor: (editor) => ({
    getHtml: () => editor.getHtml(),
    onChange: (listener) => editor.on('change', () => editor.operations.some(({ text }) => text) && listener()),
    replace(lineIndex, offset, end, text) {
      const path = [lineIndex, 0];
      editor.apply({
        type: 'remove_text',
        path,
        offset,
        text: editor.children[lineIndex].children[0].text.slice(offset, end),
      });
      editor.apply({ type: 'insert_text', path, offset, text });
    },
    hasReadSelection: () => editor.selection?.focus.offset === getSelection().focusOffset,
    // After destroy(), its throttled `selectionchange` listener may still run, and throws.
    destroy: () => editor.disable(),
  }),
  'CodeMirror 6': (view) => ({
    check: getCheckElement(view),
    getHtml: () => linesToHtml(view.state.doc.toString()),
    onChange(listener) {
      const update = view.update.bind(view);
      view.update = (transactions) => (
        transactions.some(({ docChanged }) => docChanged) && listener(),
        update(transactions)
      );
    },
    replace(lineIndex, start, end, insert) {
      const { from } = view.state.doc.line(lineIndex + 1);
      view.dispatch({ changes: { from: from + start, to: from + end, insert } });
    },
    destroy: () => view.destroy(),
  }),
};
