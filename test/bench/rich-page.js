// The rich-typing benchmark's side in the page.
import { attach } from '../../src/entries/element.ts';
import { mountEditor } from '../../src/examples/editors/prosemirror.ts';
import { TextSelection } from 'prosemirror-state';
import { convertToHtml, waitForPaint, waitForReady } from './rich-page-helpers.js';

let view, check;

window.bench = {
  /** Puts the caret in the middle paragraph, and returns the number of findings. Without `model`, zhubi is not attached. */
  async openDocument(text, model) {
    check?.remove();
    view?.destroy();
    view = mountEditor(document.querySelector('main'), convertToHtml(text));
    const { doc, tr } = view.state;
    view.focus();
    view.dispatch(tr.setSelection(TextSelection.near(doc.resolve(doc.content.size >> 1))).scrollIntoView());
    check = model && attach(view.dom, { model });
    await waitForReady(check);
    return check?.findings.length ?? 0;
  },
  waitForReady: () => waitForReady(check),
  waitForPaint,
};
