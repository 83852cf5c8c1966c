import { EditorView, minimalSetup } from 'codemirror';
import { spellcheck } from '../../entries/codemirror.ts';
import type { ElementOptions } from '../../entries/element.ts';

/** It shows a line for each block of `html`. Unlike the other editors, it needs zhubi's extension. */
export function mountEditor(parent: HTMLElement, html: string, options?: ElementOptions): EditorView {
  const doc = Array.from(Document.parseHTMLUnsafe(html).body.children, (block) => block.textContent).join('\n');
  return new EditorView({ parent, doc, extensions: [minimalSetup, EditorView.lineWrapping, spellcheck(options)] });
}
