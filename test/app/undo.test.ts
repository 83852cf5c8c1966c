import { describe, expect, it } from 'vitest';
import { pressKeys, pressUndo } from '../support/browser.ts';
import {
  chooseFromMenu,
  CURRENT_ROW,
  dropFile,
  isFocusIn,
  PHONE_VIEWPORT,
  useSharedEditor,
  waitForStoredDraft,
} from '../support/editor.ts';
import { BROWSERS } from '../support/host.ts';
import { createNumberedText, CORRECT_SENTENCE, MISSPELT_SENTENCE } from '../support/texts.ts';
import { FIELD, getFindings, getTextContent, getFieldValue, insertText } from '../support/user.ts';

const TEXT = `${MISSPELT_SENTENCE}\n今天天气很好。\n${MISSPELT_SENTENCE}`;
const FINDINGS = ['1:己→已', '22:己→已'];

const pressRedo = (page) => pressKeys(page, 'Control+Shift+Z');

async function deleteAll(page) {
  await page.$eval(FIELD, (field) => (field.focus(), field.select()));
  await pressKeys(page, 'Delete');
}

describe.each(BROWSERS)('in %s, undo', (browser) => {
  const openEditor = useSharedEditor(browser);

  it('of a fix from the list keeps the focus there, where Delete and Enter erase nothing', async () => {
    const page = await openEditor({ text: TEXT });
    await page.focus(CURRENT_ROW);
    await page.click('#fix-identical');
    expect(await getFieldValue(page)).toBe(TEXT.replaceAll('己', '已'));
    await pressUndo(page);
    expect([await getFieldValue(page), await getFindings(page)]).toEqual([TEXT, FINDINGS]);
    await pressKeys(page, 'Delete');
    expect([await getFieldValue(page), await getFindings(page)]).toEqual([TEXT, [FINDINGS[1]]]);
    await pressKeys(page, 'Enter');
    expect(await getFieldValue(page)).toBe(TEXT.slice(0, -MISSPELT_SENTENCE.length) + CORRECT_SENTENCE);
  });

  it('in the text selects nothing', async () => {
    const page = await openEditor({ text: TEXT });
    await page.click('#fix-identical');
    await page.focus(FIELD);
    await pressUndo(page);
    await pressKeys(page, 'Enter');
    expect(await getFieldValue(page)).toBe(`他\n${TEXT.slice(1)}`);
  });

  it('reverts an ignore, not the fix before it, and redo repeats both', async () => {
    const page = await openEditor({ text: TEXT });
    await page.focus(CURRENT_ROW);
    await pressKeys(page, 'Home', 'Enter', 'Delete');
    const fixedText = TEXT.replace('己', '已');
    await pressUndo(page);
    expect([await getFieldValue(page), await getFindings(page)]).toEqual([fixedText, [FINDINGS[1]]]);
    await pressUndo(page);
    expect([await getFieldValue(page), await getFindings(page)]).toEqual([TEXT, FINDINGS]);
    await pressRedo(page);
    await pressKeys(page, 'Control+y');
    expect([await getFieldValue(page), await getFindings(page)]).toEqual([fixedText, []]);
  });

  it('reverts a run of keystrokes in one step, and autosaves the result', async () => {
    const page = await openEditor({ text: CORRECT_SENTENCE, needsNewPage: true });
    await page.evaluate(() => (performance.now = () => 0)); // No pause, however slow the machine is.
    await page.keyboard.type('abc');
    await pressKeys(page, 'Backspace', 'Backspace');
    await pressUndo(page);
    expect(await getFieldValue(page)).toBe(`${CORRECT_SENTENCE}abc`);
    await pressUndo(page);
    await waitForStoredDraft(page, CORRECT_SENTENCE);
    await page.keyboard.type('d');
    await pressRedo(page);
    expect(await getFieldValue(page)).toBe(`${CORRECT_SENTENCE}d`);
  });

  it("ends at an opened file, by key, by the browser's command and from the dictionary", async () => {
    const page = await openEditor({ text: TEXT });
    await deleteAll(page);
    await dropFile(page, 'body', 'a.txt', CORRECT_SENTENCE);
    await expect.poll(() => getFieldValue(page)).toBe(CORRECT_SENTENCE);
    await pressUndo(page);
    expect(await getFieldValue(page)).toBe(CORRECT_SENTENCE);
    await page.evaluate(() => document.execCommand('undo'));
    expect(await getFieldValue(page)).toBe(CORRECT_SENTENCE);

    await insertText(page, '好');
    const text = await getFieldValue(page);
    await page.click('#dictionary');
    await page.keyboard.type('a');
    for (let i = 0; i < 3; i++) await pressUndo(page);
    expect([await getFieldValue(page), await page.$eval('#entries', ({ value }) => value)]).toEqual([text, '']);
  });

  it('scrolls to the change', async () => {
    const page = await openEditor({ text: createNumberedText(100, 'text') });
    await page.$eval(FIELD, (field) =>
      field.setSelectionRange(field.value.indexOf('第50条'), field.value.indexOf('第51条')),
    );
    await pressKeys(page, 'Delete');
    await page.$eval(FIELD, (field) => (field.scrollTop = 0));
    await pressUndo(page);
    const middleLine = await page.$eval(
      FIELD,
      (field) => (100 * (field.scrollTop + field.clientHeight / 2)) / field.scrollHeight,
    );
    expect(Math.abs(middleLine - 50)).toBeLessThan(3);
  });
});

describe('undo', () => {
  const openEditor = useSharedEditor();

  it('ends at a draft that another tab wrote', async () => {
    const firstTab = await openEditor({ text: TEXT, needsNewPage: true });
    await deleteAll(firstTab);
    await waitForStoredDraft(firstTab, '');
    await openEditor({ sharesStorageWith: firstTab, text: CORRECT_SENTENCE });
    await firstTab.bringToFront();
    await expect.poll(() => getFieldValue(firstTab)).toBe(CORRECT_SENTENCE);
    await pressUndo(firstTab);
    expect(await getFieldValue(firstTab)).toBe(CORRECT_SENTENCE);
  });

  it("from the browser's menu uses the editor's history", async () => {
    const page = await openEditor({ text: MISSPELT_SENTENCE });
    await page.click('#ignore');
    await page.focus(FIELD);
    await page.keyboard.press('F2', { commands: ['undo'] });
    expect([await getFieldValue(page), await getFindings(page)]).toEqual([MISSPELT_SENTENCE, [FINDINGS[0]]]);
  });

  it('reverts a composition in one step', async () => {
    const page = await openEditor({ text: CORRECT_SENTENCE });
    const session = await page.createCDPSession();
    for (const text of ['n', 'ni', 'ni h'])
      await session.send('Input.imeSetComposition', { text, selectionStart: text.length, selectionEnd: text.length });
    await session.send('Input.insertText', { text: '你好' });
    await pressUndo(page);
    expect(await getFieldValue(page)).toBe(CORRECT_SENTENCE);
    await pressRedo(page);
    expect(await getFieldValue(page)).toBe(`${CORRECT_SENTENCE}你好`);
  });

  it('reverts restoring the ignored findings', async () => {
    const page = await openEditor({ text: MISSPELT_SENTENCE });
    await page.click('#ignore');
    await chooseFromMenu(page, '#unignore');
    expect(await getFindings(page)).toEqual([FINDINGS[0]]);
    await pressUndo(page);
    expect([await getFieldValue(page), await getFindings(page)]).toEqual([MISSPELT_SENTENCE, []]);
  });

  it('and redo have buttons on a phone, which do not open the keyboard', async () => {
    const page = await openEditor({ text: MISSPELT_SENTENCE, viewport: PHONE_VIEWPORT });
    await page.tap('.suggestion.primary');
    await expect.poll(() => getFieldValue(page)).toBe(CORRECT_SENTENCE);
    await page.tap('#undo');
    await expect.poll(() => getFieldValue(page)).toBe(MISSPELT_SENTENCE);
    expect(await isFocusIn(page, FIELD)).toBe(false);
    await page.tap('#redo');
    await expect.poll(() => getFieldValue(page)).toBe(CORRECT_SENTENCE);
    expect(await getTextContent(page, '#document-bar [aria-disabled=true]')).toBe('重做');
  });
});
