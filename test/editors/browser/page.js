// The page of the scenario suite. It holds one editor at a time, with `check`, `editor` and `driver` as globals.
import * as zhubi from '../../../src/entries/embed.ts';
import { TextModel } from '../../../src/editors/rich-text/text-model.ts';
import { EDITOR_LOADERS } from '../../../src/examples/editors.ts';
import { DRIVER_FACTORIES } from './drivers.js';

const main = document.querySelector('main');
const parseBlocks = (html) => [...Document.parseHTMLUnsafe(html).body.children];

function mountTextarea(container, html) {
  const value = parseBlocks(html)
    .map(({ textContent }) => textContent)
    .join('\n');
  return container.appendChild(Object.assign(document.createElement('textarea'), { value }));
}

async function unmountEditor() {
  await window.driver?.destroy?.();
  window.driver = undefined;
  main.replaceChildren();
  scrollTo(0, 0);
}

/** Creates the editor inside a `<zhubi-check>` that is already in the page, as a site's script does. */
async function mountEditor(name, html, options) {
  await unmountEditor();
  const wrapper = main.appendChild(Object.assign(document.createElement('zhubi-check'), options));
  const container = wrapper.appendChild(Object.assign(document.createElement('div'), { className: 'editor' }));
  await wrapper.updateComplete;
  const mount = name === 'textarea' ? mountTextarea : (await EDITOR_LOADERS[name]()).mountEditor;
  window.editor = await mount(container, html, options);
  window.driver = DRIVER_FACTORIES[name](window.editor);
  window.check = window.driver.check ?? wrapper;
}

/** The editor's own content, with `[bold]` and `{links}`. */
function getContent() {
  const format = (node) => {
    const text = node.data ?? [...node.childNodes].map(format).join('');
    return /^(?:B|STRONG)$/.test(node.nodeName) ? `[${text}]` : node.nodeName === 'A' ? `{${text}}` : text;
  };
  // Lexical nests <strong> in <b>.
  return parseBlocks(window.driver.getHtml())
    .map(format)
    .join('\n')
    .replace(/([[\]])\1/g, '$1');
}

/** The text and the viewport rectangle of each painted underline, in document order. */
function getUnderlines() {
  const [frame, textarea] = ['iframe', 'textarea'].map((selector) => main.querySelector(selector));
  const origin = frame?.getBoundingClientRect() ?? new DOMRect();
  const mirrorMarks = [...main.querySelectorAll('zhubi-check')].flatMap((check) => [
    ...check.shadowRoot.querySelectorAll('[inert] span'),
  ]);
  const underlines = [...((frame?.contentWindow ?? window).CSS.highlights.get('zhubi') ?? []), ...mirrorMarks].map(
    (range) => {
      const { x, y, width, height } = range.getBoundingClientRect();
      const text =
        range.textContent ??
        (range.disconnect ? textarea.value.slice(range.startOffset, range.endOffset) : String(range));
      return { text, x: origin.x + x, y: origin.y + y, width, height };
    },
  );
  return underlines.sort((a, b) => Math.round((a.y - b.y) / 10) || a.x - b.x);
}

/** Resolves with the final findings. A task passes first, so that the editor has rendered its last change. */
async function waitForFindings(check = window.check) {
  const deadline = performance.now() + 60_000;
  do {
    await new Promise((resolve) => setTimeout(resolve, 5));
    if (check.error) throw check.error;
    if (performance.now() > deadline) throw new Error(`Timeout: the status is ${check.status}`);
  } while (check.status !== 'ready');
  return check.findings;
}

// This checker keeps the model loaded between tests.
const modelLoaded = zhubi.createChecker({ model: 'lite' });
Object.assign(window, {
  zhubi,
  TextModel,
  modelLoaded,
  mountEditor,
  unmountEditor,
  getContent,
  getUnderlines,
  waitForFindings,
});
