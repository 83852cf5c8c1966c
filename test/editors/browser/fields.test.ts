// Several fields in one element, attach(), attachAll(), and elements that cannot be checked.
import { describe, expect, it } from 'vitest';
import { pressKeys } from '../../support/browser.ts';
import { readExample } from '../../support/docs.ts';
import { BROWSERS } from '../../support/host.ts';
import {
  getContent,
  getUnderlinedTexts,
  mountEditor,
  useEditorsPage,
  waitForFindings,
} from '../../support/rich-editors.ts';
import { CORRECT_SENTENCE, MISSPELT_SENTENCE } from '../../support/texts.ts';
import { POPUP } from '../../support/user.ts';

const POLL = { interval: 20 };
const TEXTAREA = `<textarea>${MISSPELT_SENTENCE}</textarea>`;
const EDITABLE = `<div contenteditable>${MISSPELT_SENTENCE}</div>`;

describe.each(BROWSERS)('in %s', (browser) => {
  const getPage = useEditorsPage(browser);

  /** The first `<zhubi-check>` in `html` becomes the global `check`. */
  async function openContent(html) {
    const page = await getPage();
    await page.evaluate(async (content) => {
      await window.unmountEditor();
      document.querySelector('main').setHTMLUnsafe(content);
      window.check = document.querySelector('zhubi-check');
    }, html);
    return page;
  }

  it('one element checks, fixes and reviews several fields', async () => {
    const shadowField = `<div><template shadowrootmode="open">${EDITABLE}</template></div>`;
    const page = await openContent(
      `<zhubi-check model="lite">${TEXTAREA}<input value="好，${MISSPELT_SENTENCE}">${EDITABLE}${shadowField}</zhubi-check>`,
    );
    const getTexts = () => page.evaluate(() => window.check.fields.map((field) => field.value ?? field.textContent));
    expect(await waitForFindings(page)).toEqual(['1:己→已', '3:己→已', '1:己→已', '1:己→已']);
    const getFieldIndexes = () =>
      page.evaluate(({ check } = window) =>
        check.findings.map((finding) => check.fields.indexOf(check.getField(finding))),
      );
    expect(await getFieldIndexes()).toEqual([0, 1, 2, 3]);

    await page.evaluate(() => window.check.fields[3].focus());
    await pressKeys(page, 'F8');
    await page.waitForSelector(POPUP, { visible: true });
    await pressKeys(page, 'Enter');
    await page.keyboard.type('X');
    await page.evaluate(({ check } = window) => check.ignore(check.findings[2]));
    await waitForFindings(page);
    expect((await getFieldIndexes()).slice(0, 2)).toEqual([0, 1]);
    expect(await page.evaluate(({ check } = window) => check.fixAll(check.findings.slice(0, 2)))).toBe(true);
    expect(await getTexts()).toEqual([
      CORRECT_SENTENCE,
      `好，${CORRECT_SENTENCE}`,
      MISSPELT_SENTENCE,
      CORRECT_SENTENCE.replace('已', '已X'),
    ]);

    await page.evaluate((html) => {
      window.check.lastElementChild.remove();
      window.check.insertAdjacentHTML('afterbegin', html);
    }, EDITABLE);
    expect([await waitForFindings(page), await getFieldIndexes()]).toEqual([['1:己→已'], [0]]);
  });

  it.each([
    ['Quill', 'root'],
    ['Quill', 'container'],
    ['TinyMCE', 'iframeElement'],
    ['TinyMCE', 'getBody'],
  ])('attach() takes %s’s %s, from the element around it', async (name, property) => {
    const page = await getPage();
    await mountEditor(page, name, `<p>${MISSPELT_SENTENCE}</p>`);
    const wrapperFields = await page.evaluate(async (key) => {
      const { check: wrapper, editor, zhubi } = window;
      window.check = zhubi.attach(editor[key].call?.(editor) ?? editor[key], { model: 'lite' });
      await window.waitForFindings();
      return wrapper.fields.filter((field) => field.checkVisibility()).length;
    }, property);
    expect([wrapperFields, await getUnderlinedTexts(page)]).toEqual([0, ['己']]);
    await page.evaluate(({ check } = window) => check.fix(check.findings[0]));
    expect(await getContent(page)).toBe(CORRECT_SENTENCE);
  });

  it('attachAll() checks present and future fields once, until it is removed', async () => {
    const skipped = `<div spellcheck="false">${TEXTAREA}</div><input type="password"><zhubi-check model="lite">${TEXTAREA}</zhubi-check>`;
    const page = await openContent(`${TEXTAREA}${skipped}<dialog>${EDITABLE}</dialog>`);
    const getStates = () =>
      page.evaluate(() =>
        window.attachment.elements.map(
          ({ field, status, findings }) => `${field.localName} ${status} ${findings.length}`,
        ),
      );
    await page.evaluate(() => void (window.attachment = window.zhubi.attachAll({ model: 'lite' })));
    await expect.poll(getStates, POLL).toEqual(['textarea ready 1']);
    await page.evaluate((value) => {
      document.querySelector('textarea').replaceWith(Object.assign(document.createElement('input'), { value }));
      document.querySelector('dialog').showModal();
    }, MISSPELT_SENTENCE);
    await expect.poll(getStates, POLL).toEqual(['input ready 1', 'div ready 1']);
    await page.focus('dialog div');
    await pressKeys(page, 'F8');
    await page.waitForSelector(POPUP, { visible: true });
    await pressKeys(page, 'Enter');
    expect(await page.$eval('dialog div', ({ textContent }) => textContent)).toBe(CORRECT_SENTENCE);
    await page.evaluate(() => window.attachment.remove());
    expect(await page.$$('zhubi-check')).toHaveLength(1);
  });

  it.each([
    ['<p>好</p>', /<p> is not a text field/],
    ['<input type="number">', /type="number"/],
    ['<iframe sandbox srcdoc="<body contenteditable>"></iframe>', /sandboxed/],
    ['<div><div class="cm-content" contenteditable></div></div>', /zhubi\/codemirror/],
    ['<div class="monaco-editor"><textarea></textarea></div>', /createAdapter/],
  ])('attach() reports why it cannot check %s', async (html, reason) => {
    const page = await openContent(html);
    const outcome = await page.$eval('main > *', async (element) => {
      if (element.srcdoc && element.contentDocument) await new Promise((resolve) => (element.onload = resolve));
      const check = window.zhubi.attach(element, { model: 'lite' });
      const { detail } = await new Promise((resolve) => element.addEventListener('zhubi-error', resolve));
      return [check.status, detail.error.code, detail.error.message];
    });
    expect(outcome).toEqual(['error', 'option', expect.stringMatching(reason)]);
  });

  it('passes format, rules and profile to each check, and recovers from an invalid value', async () => {
    const page = await openContent(
      `<zhubi-check model="lite" format="plain" rules="punctuation">${TEXTAREA}</zhubi-check>`,
    );
    await waitForFindings(page);
    const outcome = await page.evaluate(async ({ check, waitForFindings } = window) => {
      const [{ postMessage }, sent] = [Worker.prototype, []];
      Worker.prototype.postMessage = function (message) {
        if (message.type === 'check') sent.push(message.options);
        postMessage.call(this, message);
      };
      check.profile = { version: 1, edits: [] };
      const statusAfterChange = check.status;
      await waitForFindings();
      Worker.prototype.postMessage = postMessage;
      check.rules = ['punctuation'];
      const statusAfterEqualValue = check.status;
      check.format = 'docx';
      const { code } = await waitForFindings().catch((error) => error);
      check.format = 'markdown';
      return { statusAfterChange, statusAfterEqualValue, sent, code, count: (await waitForFindings()).length };
    });
    expect(outcome).toMatchObject({
      statusAfterChange: 'checking',
      statusAfterEqualValue: 'ready',
      sent: [{ format: 'plain', rules: ['punctuation'], profile: { version: 1, edits: [] } }],
      code: 'option',
      count: 1,
    });
  });

  it('keeps a CKEditor marker, such as a comment’s, over a fixed word', async () => {
    const page = await getPage();
    await mountEditor(page, 'CKEditor 5', '<p>好，甲乙，丙丁。</p>', { dictionary: ['甲乙→戊乙', '丙丁→丙己'] });
    const markedTexts = await page.evaluate(({ check, editor } = window) => {
      const { model } = editor;
      editor.conversion.for('editingDowncast').markerToHighlight({ model: 'comment', view: { classes: 'comment' } });
      model.change((writer) => {
        const createPosition = (offset) => writer.createPositionAt(model.document.getRoot().getChild(0), offset);
        for (const start of [2, 5])
          writer.addMarker(`comment:${start}`, {
            range: writer.createRange(createPosition(start), createPosition(start + 2)),
            usingOperation: true,
          });
      });
      check.fixAll(check.findings);
      return [...document.querySelectorAll('.comment')].map(({ textContent }) => textContent);
    });
    expect(markedTexts).toEqual(['戊乙', '丙己']);
  });

  it('runs the adapter in the manual', async () => {
    const page = await openContent('<div></div>');
    const source = readExample('rich-editors.md', 'Writing an adapter', 0).replace(/^import .*/m, '');
    await page.evaluate(`{
      const attach = (field, options) => (window.check = zhubi.attach(field, { ...options, model: 'lite' }));
      const editor = (window.editor = { element: document.querySelector('main div'), text: '${MISSPELT_SENTENCE}', on() {}, setActiveMark() {} });
      Object.assign(editor, { setMarks: (spans) => (editor.marks = spans), replace: (edits) => (editor.edits = edits) });
      ${source}
    }`);
    expect(await waitForFindings(page)).toEqual(['1:己→已']);
    await page.evaluate(({ check } = window) => check.fixAll(check.findings));
    expect(await page.evaluate(({ editor } = window) => [editor.marks, editor.edits])).toMatchObject([
      [{ start: 1, end: 2 }],
      [{ start: 1, end: 2, text: '已' }],
    ]);
  });
});
