import { describe, expect, it } from 'vitest';
import format1Gbk from '../fixtures/store-format-1-gbk.json' with { type: 'json' };
import format1 from '../fixtures/store-format-1.json' with { type: 'json' };
import format2 from '../fixtures/store-format-2.json' with { type: 'json' };
import { readDocx } from '../../src/formats/docx/index.ts';
import { saveScreenshot } from '../support/browser.ts';
import {
  captureDownload,
  chooseFromMenu,
  dropFile,
  saveDictionary,
  setQuota,
  useEditor,
  waitForStoredDraft,
} from '../support/editor.ts';
import { LIBREOFFICE_DOCX } from '../support/docx.ts';
import { ENCODERS } from '../support/files.ts';
import { BROWSERS } from '../support/host.ts';
import { MISSPELT_SENTENCE } from '../support/texts.ts';
import { getFindings, getTextContent, getFieldValue, insertText } from '../support/user.ts';

const getSensitivity = (page) => page.$eval('#sensitivity', ({ value }) => value);
const getDictionary = (page) => page.$eval('zhubi-check', ({ dictionary }) => dictionary);

async function getArchivedDrafts(page) {
  await chooseFromMenu(page, '#archive');
  await page.waitForSelector('#archive-dialog[open]');
  return page.$$eval('#archive-dialog .choice span', (spans) => spans.map(({ textContent }) => textContent));
}

/** Replaces the database with `fixture`, in which `bytes` are in Base64, and reloads. */
async function loadStore(page, fixture) {
  await page.evaluate(async ({ version, stores }) => {
    await new Promise((resolve) => (indexedDB.deleteDatabase('zhubi').onsuccess = resolve));
    const request = indexedDB.open('zhubi', version);
    request.onupgradeneeded = () => {
      for (const [name, { options, indexes = [], records }] of Object.entries(stores)) {
        const store = request.result.createObjectStore(name, options);
        for (const index of indexes) store.createIndex(index, index);
        for (const [key, value] of records) {
          if (store.keyPath) store.put({ ...value, bytes: Uint8Array.fromBase64(value.bytes) });
          else store.put(value, key);
        }
      }
    };
    await new Promise((resolve) => (request.onsuccess = resolve));
  }, fixture);
  await page.reload();
}

describe.each(BROWSERS)('in %s', (browser) => {
  const openEditor = useEditor(browser);

  it('the draft, the ignored findings, the dictionary and the settings survive a reload', async () => {
    const page = await openEditor();
    await insertText(page, MISSPELT_SENTENCE);
    await getFindings(page);
    await page.click('#ignore');
    await saveDictionary(page, '报告→汇报');
    await page.select('#sensitivity', 'low');
    await getFindings(page);
    await page.reload();
    await expect.poll(() => getFindings(page)).toEqual(['4:报告→汇报']);
    expect([await getFieldValue(page), await getSensitivity(page)]).toEqual([MISSPELT_SENTENCE, 'low']);
    expect(await page.$eval('zhubi-check', ({ sensitivity }) => sensitivity)).toBe('low');
  });

  it('a store of format 1 opens whole', async () => {
    const page = await openEditor();
    await loadStore(page, format1);
    await expect.poll(() => getFindings(page)).toEqual(['12:报告→汇报']);
    expect([await getFieldValue(page), await getSensitivity(page), await getDictionary(page)]).toEqual([
      '请把报告交给经理。\n😀报告写好了。',
      'low',
      '张晓萌\n报告→汇报',
    ]);
    expect(await getArchivedDrafts(page)).toEqual(['去年的草稿']);
    await page.keyboard.press('Escape');

    // The migrated store has what a Word document needs.
    await dropFile(page, 'body', 'a.docx', LIBREOFFICE_DOCX);
    const { text } = await readDocx(LIBREOFFICE_DOCX);
    await waitForStoredDraft(page, text);
    await page.reload();
    await page.waitForSelector('#save-mode', { visible: true });
    expect([await getFieldValue(page), (await getArchivedDrafts(page)).length]).toEqual([text, 2]);
  });

  it('a store of a newer format is reported as such, and is not modified', async () => {
    const page = await openEditor();
    await loadStore(page, { ...format1, version: 1000 });
    await expect.poll(() => getTextContent(page, '#messages')).toContain('由更新版本的朱笔保存');
    await insertText(page, MISSPELT_SENTENCE);
    await expect.poll(() => getTextContent(page, '#messages')).toMatch(/草稿无法自动保存.*由更新版本的朱笔保存/);
    expect(await getTextContent(page, '#messages')).not.toContain('已满');
    await waitForStoredDraft(page, format1.stores.current.records[0][1].text);
  });
});

describe('the draft', () => {
  const openEditor = useEditor();

  it('survives a killed tab', async () => {
    const page = await openEditor();
    await page.type('#text', MISSPELT_SENTENCE);
    await waitForStoredDraft(page, MISSPELT_SENTENCE);
    const crashed = new Promise((resolve) => page.once('error', resolve));
    (await page.createCDPSession()).send('Page.crash').catch(() => {});
    await crashed;
    const nextTab = await openEditor({ sharesStorageWith: page });
    await expect.poll(() => getFieldValue(nextTab)).toBe(MISSPELT_SENTENCE);
  });

  it('is archived when another text replaces it', async () => {
    const page = await openEditor();
    await insertText(page, MISSPELT_SENTENCE);
    await chooseFromMenu(page, '#new');
    await expect.poll(() => getFieldValue(page)).toBe('');
    expect(await getArchivedDrafts(page)).toEqual([MISSPELT_SENTENCE]);
    await saveScreenshot(page, 'editor-archive');
    await page.click('#archive-dialog .choice');
    await expect.poll(() => getFieldValue(page)).toBe(MISSPELT_SENTENCE);
  });

  it('is the same in two tabs, as are the dictionary and the settings', async () => {
    const firstTab = await openEditor();
    await firstTab.click('#dictionary');
    const secondTab = await openEditor({ sharesStorageWith: firstTab });
    await insertText(secondTab, MISSPELT_SENTENCE);
    await saveDictionary(secondTab, '朱笔');
    await secondTab.select('#sensitivity', 'high');
    await firstTab.bringToFront();
    await firstTab.type('#entries', '张晓萌');
    await firstTab.click('#dictionary-save');
    await expect
      .poll(async () => [await getFieldValue(firstTab), await getSensitivity(firstTab), await getDictionary(firstTab)])
      .toEqual([MISSPELT_SENTENCE, 'high', '张晓萌\n朱笔']);
  });

  it('keeps both versions when two tabs write concurrently', async () => {
    const prepare = (page) =>
      page.evaluateOnNewDocument(() => Object.defineProperty(document, 'hidden', { value: true }));
    const firstTab = await openEditor({ prepare });
    const secondTab = await openEditor({ sharesStorageWith: firstTab });
    await insertText(secondTab, '第二个标签页');
    await waitForStoredDraft(secondTab, '第二个标签页');
    await firstTab.bringToFront();
    await insertText(firstTab, '第一个标签页');
    await expect.poll(() => getTextContent(firstTab, '#messages')).toContain('以前的草稿');
    expect([await getFieldValue(firstTab), await getArchivedDrafts(firstTab)]).toEqual([
      '第一个标签页',
      ['第二个标签页'],
    ]);
  });

  it('that exceeds the quota is reported, can be downloaded, and is saved once there is space', async () => {
    // Chromium caches the free space for a while, so the quota is set before the first write.
    const page = await openEditor();
    await setQuota(page, page.site.url, 1);
    await insertText(page, MISSPELT_SENTENCE);
    await expect
      .poll(() => getTextContent(page, '#messages'))
      .toContain('草稿无法自动保存，关闭页面后会丢失。浏览器的存储空间已满。');
    await saveScreenshot(page, 'editor-unsaved');
    expect(await captureDownload(page, () => page.click('#messages .primary'))).toEqual([
      '未命名.txt',
      MISSPELT_SENTENCE,
    ]);
    await saveDictionary(page, '己经');
    await expect.poll(() => getTextContent(page, '#messages')).toContain('词典无法保存');
    expect(await getFindings(page)).toEqual([]);

    const prompt = new Promise((resolve) =>
      page.once('dialog', (dialog) => dialog.dismiss().then(() => resolve(dialog.message()))),
    );
    await chooseFromMenu(page, '#new');
    expect([await prompt, await getFieldValue(page)]).toEqual([
      expect.stringContaining('替换后会丢失'),
      MISSPELT_SENTENCE,
    ]);

    await setQuota(page, page.site.url);
    await insertText(page, '好');
    await waitForStoredDraft(page, `${MISSPELT_SENTENCE}好`);
    await expect.poll(() => getTextContent(page, '#messages')).not.toContain('草稿');
  });

  it('opens whole from a store of format 2, and is saved as its Word document', async () => {
    const page = await openEditor();
    await loadStore(page, format2);
    const { text } = format2.stores.current.records[0][1];
    await expect.poll(() => getTextContent(page, '#save')).toBe('儲存');
    await expect.poll(() => getFieldValue(page)).toBe(text);
    expect(
      await page.$eval('zhubi-check', ({ sensitivity, dictionary, rules, profile, ignored }) => ({
        sensitivity,
        dictionary,
        rules,
        profile,
        ignored,
      })),
    ).toEqual({
      sensitivity: 'high',
      dictionary: '张晓萌',
      rules: [],
      profile: Object.fromEntries(format2.stores.preferences.records).profile,
      ignored: format2.stores.current.records[0][1].ignored,
    });
    expect(await page.$eval('#save-mode', ({ value }) => value)).toBe('applied');
    const [name, bytes] = await captureDownload(page, () => page.click('#save'), { encoding: null });
    expect([name, (await readDocx(bytes)).text]).toEqual(['手册.docx', text]);
    expect(await getArchivedDrafts(page)).toEqual(['去年的草稿']);
  });

  it('is offered as text if it does not match its stored Word document', async () => {
    const page = await openEditor();
    const fixture = structuredClone(format2);
    fixture.stores.sources.records[0][1].text += '。';
    await loadStore(page, fixture);
    await page.waitForSelector('#save-mode', { visible: true });
    await page.click('#save');
    await page.waitForSelector('#messages [role=alert] .primary');
    const download = await captureDownload(page, () => page.click('#messages .primary'));
    expect(download).toEqual(['手册.docx.txt', await getFieldValue(page)]);
  });

  it("is downloaded in the stored file's format", async () => {
    const page = await openEditor();
    await loadStore(page, format1Gbk);
    await expect.poll(() => getTextContent(page, '#file-format')).toBe('GBK · CRLF');
    const download = await captureDownload(page, () => page.click('#save'), { encoding: null });
    expect(download).toEqual(['通知.txt', ENCODERS.gbk('学校\r\n报告\r\n')]);
  });

  it.each([true, false])(
    'requests persistence on the first edit, and warns unless it is granted (%s)',
    async (isGranted) => {
      const prepare = (page) =>
        page.evaluateOnNewDocument((result) => {
          window.requestCount = 0;
          navigator.storage.persist = async () => (window.requestCount++, result);
        }, isGranted);
      const page = await openEditor({ prepare });
      expect(await page.evaluate(() => window.requestCount)).toBe(0);
      await page.type('#text', MISSPELT_SENTENCE);
      await chooseFromMenu(page, '#new');
      await expect.poll(() => getFieldValue(page)).toBe('');
      await getArchivedDrafts(page);
      const warnings = await page.$$eval('footer, #messages, #archive-dialog', (nodes) =>
        nodes.map(({ innerText }) => innerText.includes('清除')),
      );
      expect(warnings).toEqual([!isGranted, !isGranted, !isGranted]);
      expect(await page.evaluate(() => window.requestCount)).toBe(1);
    },
  );
});
