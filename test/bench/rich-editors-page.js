// The rich-editors benchmark's side in the page. It mounts the editors of the examples page, one at a time.
import { StateEffect } from '@codemirror/state';
import { EditorView, minimalSetup } from 'codemirror';
import { attach, createChecker } from '../../src/entries/embed.ts';
import { EDITOR_LOADERS } from '../../src/examples/editors.ts';
import { DRIVER_FACTORIES } from '../editors/browser/drivers.js';
import { convertToHtml, waitForPaint, waitForReady } from './rich-page-helpers.js';

const OPTIONS = { model: 'lite' };
/** Longer than the interval at which any editor reads the DOM selection. */
const SELECTION_DELAY_MS = 300;

const main = document.querySelector('main');
let editor, driver, check;

function selectMiddleParagraph() {
  const root = main.querySelector('iframe')?.contentDocument.body ?? main.querySelector('[contenteditable=true]');
  const paragraphs = root.querySelectorAll('p');
  const paragraph = paragraphs[paragraphs.length >> 1];
  root.focus();
  root.ownerDocument.getSelection().collapse(document.createTreeWalker(paragraph, NodeFilter.SHOW_TEXT).nextNode(), 1);
  paragraph.scrollIntoView({ block: 'center' });
}

function selectMiddleOffset(view) {
  view.focus();
  view.dispatch({ selection: { anchor: view.state.doc.length >> 1 }, scrollIntoView: true });
}

// This checker keeps the model and its sentence cache between the editors.
const modelLoaded = createChecker(OPTIONS);

window.bench = {
  listEditors: () => Object.keys(EDITOR_LOADERS),
  /** Mounts the editor `name` with the caret in the middle of `text`, and returns the number of findings. */
  async openDocument(name, text, isChecked) {
    await modelLoaded;
    check?.remove();
    await driver?.destroy?.();
    const container = document.createElement('div');
    main.replaceChildren(container);
    editor = await (await EDITOR_LOADERS[name]()).mountEditor(container, convertToHtml(text), OPTIONS);
    driver = DRIVER_FACTORIES[name](editor);
    await waitForPaint();
    if (editor instanceof EditorView) {
      // The example includes zhubi's extension.
      if (!isChecked) editor.dispatch({ effects: StateEffect.reconfigure.of([minimalSetup, EditorView.lineWrapping]) });
      selectMiddleOffset(editor);
    } else selectMiddleParagraph();
    check = isChecked ? (driver.check ?? attach(container, OPTIONS)) : undefined;
    await new Promise((resolve) => setTimeout(resolve, SELECTION_DELAY_MS));
    await waitForReady(check);
    return check?.findings.length ?? 0;
  },
  /** The offset of `text` in the editor's own content, as a ratio of its length. Negative if it is absent. */
  findRelativeOffset(text) {
    const html = driver.getHtml();
    return html.indexOf(text) / html.length;
  },
  waitForReady: () => waitForReady(check),
  waitForPaint,
};
