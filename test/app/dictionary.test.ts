import { describe, expect, it } from 'vitest';
import { pressKeys } from '../support/browser.ts';
import { captureDownload, chooseFile, dropFile, isFocusIn, saveDictionary, useEditor } from '../support/editor.ts';
import { ENCODERS } from '../support/files.ts';
import { BROWSERS } from '../support/host.ts';
import { CORRECT_SENTENCE, MISSPELT_SENTENCE } from '../support/texts.ts';
import { getFindings, getTextContent, getUnderlineBounds, getFieldValue } from '../support/user.ts';

const getEntries = (page) => page.$eval('#entries', ({ value }) => value);

describe.each(BROWSERS)('in %s, the dictionary', (browser) => {
  const openEditor = useEditor(browser);

  it('adds a word from a finding, clears every occurrence, and returns the focus to the list', async () => {
    const page = await openEditor({ text: MISSPELT_SENTENCE + MISSPELT_SENTENCE });
    await page.focus('#add-word');
    await pressKeys(page, 'Enter');
    await page.focus('#dictionary-save');
    await pressKeys(page, 'Enter');
    expect([await getFindings(page), await getUnderlineBounds(page)]).toEqual([[], null]);
    expect(await isFocusIn(page, 'aside')).toBe(true);
  });

  it('imports a dropped word list, which does not replace the document', async () => {
    const page = await openEditor({ text: CORRECT_SENTENCE });
    await page.click('#dictionary');
    await dropFile(page, '#entries', 'words.txt', '朱笔\n报告→汇报');
    await expect.poll(() => getEntries(page)).toBe('朱笔\n报告→汇报');
    expect(await getFieldValue(page)).toBe(CORRECT_SENTENCE);
  });
});

describe('the dictionary', () => {
  const openEditor = useEditor();

  it('imports and exports a file, and gives the number of an invalid line', async () => {
    const page = await openEditor({ text: CORRECT_SENTENCE });
    await saveDictionary(page, '朱笔\n报告→');
    expect(await getTextContent(page, '#dictionary-error')).toContain('第 2 行');
    await page.$eval('#entries', (field) => (field.value = '朱笔'));
    await chooseFile(page, '#dictionary-import', 'invalid.txt', '一\n二\n→三');
    await expect.poll(() => getTextContent(page, '#dictionary-error')).toContain('第 3 行');
    await chooseFile(page, '#dictionary-import', 'words.txt', ENCODERS['utf-16le']('朱笔\r\n报告→汇报\r\n'));
    await expect.poll(() => getEntries(page)).toBe('朱笔\n报告→汇报');
    expect(await getTextContent(page, '#dictionary-error')).toBe('');
    const download = await captureDownload(page, () => page.click('#dictionary-export'));
    expect(download).toEqual(['朱笔词典.txt', '朱笔\n报告→汇报\n']);
    await page.click('#dictionary-save');
    expect(await getFindings(page)).toEqual(['4:报告→汇报']);
  });

  it('applies the valid lines of a stored dictionary, and names and keeps the invalid ones', async () => {
    const page = await openEditor({ text: CORRECT_SENTENCE });
    const storedText = '朱笔\n帐号→\n\n→账号\n报告→汇报';
    await page.evaluate(async (text) => {
      const db = await new Promise(
        (resolve) => (indexedDB.open('zhubi').onsuccess = ({ target }) => resolve(target.result)),
      );
      const { transaction } = db
        .transaction('preferences', 'readwrite')
        .objectStore('preferences')
        .put(text, 'dictionary');
      await new Promise((resolve) => (transaction.oncomplete = resolve));
    }, storedText);
    await page.reload();
    await expect.poll(() => getFindings(page)).toEqual(['4:报告→汇报']);
    expect(await getTextContent(page, '#messages')).toContain('第 2、4 行有误：“帐号→”');

    await saveDictionary(page, `${storedText}\n经理→主管`);
    expect(await getFindings(page)).toEqual(['4:报告→汇报', '8:经理→主管']);
    await page.click('#messages .primary');
    expect(await getEntries(page)).toBe(`${storedText}\n经理→主管`);
    expect(await page.evaluate(() => getSelection().toString())).toBe('帐号→');

    await page.$eval('#entries', (field) => (field.value = '帐号→账号'));
    await page.click('#dictionary-save');
    expect(await getTextContent(page, '#messages')).toBe('');
    await expect.poll(() => isFocusIn(page, '#text')).toBe(true);
  });
});
