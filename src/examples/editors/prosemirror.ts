import { exampleSetup } from 'prosemirror-example-setup';
import { DOMParser } from 'prosemirror-model';
import { schema } from 'prosemirror-schema-basic';
import { EditorState } from 'prosemirror-state';
import { EditorView } from 'prosemirror-view';
import 'prosemirror-view/style/prosemirror.css';

export function mountEditor(container: HTMLElement, html: string): EditorView {
  const doc = DOMParser.fromSchema(schema).parse(Document.parseHTMLUnsafe(html).body);
  const state = EditorState.create({ doc, plugins: exampleSetup({ schema, menuBar: false }) });
  return new EditorView(container, { state });
}
