import Papa from 'papaparse';
import { describe, expect, it } from 'vitest';
import { parseProfile } from '../../src/core/profile.ts';
import { saveScreenshot } from '../support/browser.ts';
import { captureDownload, chooseFromMenu, readStoredValues, useEditor } from '../support/editor.ts';
import { CORRECT_SENTENCE, MISSPELT_SENTENCE } from '../support/texts.ts';
import { CHECK, clickUnderline, getFindings, getTextContent, insertText, POPUP } from '../support/user.ts';

const openEditor = useEditor();

async function exportRows(page) {
  const [, csv] = await captureDownload(page, () => chooseFromMenu(page, '#export'));
  return Papa.parse(csv, { header: true }).data;
}

describe('the language', () => {
  const getInterfaceText = (page) =>
    page.$$eval('nav, #document-bar, aside h2, #ignore, footer, dialog', (nodes) =>
      nodes.map((node) => node.textContent).join(' '),
    );

  it('follows the browser, until a choice that survives a reload', async () => {
    const page = await openEditor({ languages: ['ja', 'zh-HK', 'en'], text: MISSPELT_SENTENCE });
    expect([await page.title(), await getTextContent(page, 'aside h2')]).toEqual([
      '朱筆 · 中文錯別字檢查',
      '1 處疑似錯別字',
    ]);
    await saveScreenshot(page, 'editor-traditional');

    await page.click('[popovertarget=more]');
    await page.click('#language');
    await page.keyboard.press('End');
    await page.keyboard.press('Enter');
    await expect.poll(() => getTextContent(page, 'aside h2')).toBe('1 likely error');
    await page.keyboard.press('Escape');
    expect((await getInterfaceText(page)).match(/\p{sc=Han}+|undefined/gu)).toEqual(['语言', '简体中文', '繁體中文']);
    expect(await page.$$eval('[data-text]:empty', (nodes) => nodes.map((node) => node.dataset.text))).toEqual([]);
    expect(await exportRows(page)).toMatchObject([{ Line: '1', Change: 'Replace “己” with “已”' }]);
    await clickUnderline(page);
    expect(await getTextContent(page, POPUP)).toContain('Ignore');
    await saveScreenshot(page, 'editor-english');

    await page.reload();
    await expect.poll(() => getTextContent(page, '#open')).toBe('Open');
    await page.select('#language', 'auto');
    expect(await page.$eval('html', ({ lang }) => lang)).toBe('zh-Hant');
  });

  it('is English for a browser that prefers neither English nor Chinese', async () => {
    expect(await getTextContent(await openEditor({ languages: ['fr'] }), '#open')).toBe('Open');
  });
});

it('lists punctuation and inconsistent spellings, and punctuation until it is switched off', async () => {
  const names = '张晓萌来了。张晓萌坐下了。张晓萌笑了。张晓萌喝了水。张小萌走了。';
  const page = await openEditor({ text: `你好,世界。\n${names}` });
  expect((await exportRows(page)).map((row) => row.原因)).toEqual(['标点', '前后不一致']);
  await page.click('li .context');
  expect(await getTextContent(page, 'aside')).toMatch(/2 处疑似错误.*全角标点/);
  expect(await page.$('#add-word')).toBeNull();
  await saveScreenshot(page, 'editor-punctuation');

  await page.click('#punctuation');
  await expect.poll(() => getFindings(page)).toHaveLength(1);
  await expect.poll(() => readStoredValues(page, 'preferences')).toEqual([false]);
  await page.reload();
  await expect.poll(() => getFindings(page)).toEqual([expect.stringContaining('晓')]);
  expect(await page.$eval('#punctuation', ({ checked }) => checked)).toBe(false);
});

describe('the profile', () => {
  const getEdits = (page) => page.$eval(CHECK, ({ profile }) => profile?.edits);
  const EDIT = { typed: '己', intended: '已' };

  it('counts decisions, is passed to the checker, and can be shown, exported and erased', async () => {
    const page = await openEditor({ text: MISSPELT_SENTENCE.repeat(2) });
    await page.click('#fix-identical');
    await insertText(page, MISSPELT_SENTENCE);
    await getFindings(page);
    await page.click('#ignore');
    const edits = [{ ...EDIT, accepted: 2, ignored: 1 }];
    await expect.poll(() => readStoredValues(page, 'preferences')).toEqual([{ version: 1, edits }]);
    // Ignoring does not affect the other findings of the draft under review.
    expect(await getEdits(page)).toEqual([{ ...edits[0], ignored: 0 }]);
    await chooseFromMenu(page, '#new');
    await expect.poll(() => getEdits(page)).toEqual(edits);
    await page.reload();
    await expect.poll(() => getEdits(page)).toEqual(edits);

    await chooseFromMenu(page, '#profile');
    expect(await getTextContent(page, '#profile-dialog ol')).toBe('己 → 已 2 次');
    await saveScreenshot(page, 'editor-profile');
    const [name, json] = await captureDownload(page, () => page.click('#profile-export'));
    expect([name, parseProfile(JSON.parse(json)).edits]).toEqual(['朱笔常错字.json', edits]);

    page.once('dialog', (dialog) => dialog.accept());
    await page.click('#profile-erase');
    await expect.poll(() => readStoredValues(page, 'preferences')).toEqual([{ version: 1, edits: [] }]);
    expect([await getEdits(page), await page.$('#profile-dialog ol')]).toEqual([[], null]);
  });

  it('adds up the decisions of two tabs that do not see each other', async () => {
    const prepare = (page) =>
      page.evaluateOnNewDocument(() => Object.defineProperty(document, 'hidden', { value: true }));
    const firstTab = await openEditor({ prepare });
    const secondTab = await openEditor({ sharesStorageWith: firstTab, text: MISSPELT_SENTENCE });
    await secondTab.click('.suggestion.primary');
    await firstTab.bringToFront();
    await insertText(firstTab, CORRECT_SENTENCE + MISSPELT_SENTENCE.repeat(2));
    await getFindings(firstTab);
    await firstTab.click('#fix-identical');
    await expect.poll(() => getEdits(firstTab)).toEqual([{ ...EDIT, accepted: 3, ignored: 0 }]);
  });
});
