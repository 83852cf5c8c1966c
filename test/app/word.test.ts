import Papa from 'papaparse';
import { describe, expect, it } from 'vitest';
import { readDocx } from '../../src/formats/docx/index.ts';
import { pressKeys, pressUndo, saveScreenshot } from '../support/browser.ts';
import {
  createCompoundFile,
  createDocx,
  createParagraph,
  LIBREOFFICE_DOCX,
  listCharacters,
  readPartXml,
} from '../support/docx.ts';
import {
  captureDownload,
  chooseFile,
  chooseFromMenu,
  dropFile,
  openFile,
  readStoredValues,
  useSharedEditor,
  waitForStoredDraft,
} from '../support/editor.ts';
import { BROWSERS } from '../support/host.ts';
import { CORRECT_SENTENCE, MISSPELT_SENTENCE } from '../support/texts.ts';
import { CHECK, getFieldValue, getFindings, getTextContent, insertText } from '../support/user.ts';

const TWO_PARAGRAPHS = createDocx(createParagraph(MISSPELT_SENTENCE).repeat(2));
const TWO_PARAGRAPHS_TEXT = `${MISSPELT_SENTENCE}\n${MISSPELT_SENTENCE}`;

const saveFile = (page) => captureDownload(page, () => page.click('#save'), { encoding: null });
const selectText = (page, start, end = start) =>
  page.$eval('#text', (field, ...range) => (field.focus(), field.setSelectionRange(...range)), start, end);

describe.each(BROWSERS)('a Word document in %s', (browser) => {
  const openEditor = useSharedEditor(browser);

  it('takes fixes and typing within paragraphs, and reverts a change to its structure', async () => {
    const page = await openEditor();
    await dropFile(page, 'body', 'a.docx', TWO_PARAGRAPHS);
    await expect.poll(() => getFindings(page)).toHaveLength(2);
    await page.click('#fix-identical');
    await selectText(page, 0);
    await page.keyboard.type('1');
    const expected = `1${CORRECT_SENTENCE}\n${CORRECT_SENTENCE}`;
    expect(await getFieldValue(page)).toBe(expected);
    expect(await getTextContent(page, '#messages')).not.toContain('只能改文字');

    await pressKeys(page, 'Enter');
    expect(await page.$eval('#text', ({ selectionEnd }) => selectionEnd)).toBe(1);
    await selectText(page, expected.indexOf('\n'));
    await pressKeys(page, 'Delete');
    await insertText(page, '甲\t乙');
    expect(await getFieldValue(page)).toBe(expected);
    expect(await getTextContent(page, '#messages')).toContain('只能改文字');
    await waitForStoredDraft(page, expected);

    await pressUndo(page);
    await pressUndo(page);
    expect(await getFieldValue(page)).toBe(TWO_PARAGRAPHS_TEXT);
  });
});

describe('a Word document', () => {
  const openEditor = useSharedEditor();

  it('survives a reload, and is saved with its changes tracked or applied', async () => {
    const page = await openEditor({ needsNewPage: true });
    await openFile(page, '手册.DOCX', LIBREOFFICE_DOCX);
    const { text } = await readDocx(LIBREOFFICE_DOCX);
    expect(await getFieldValue(page)).toBe(text);
    expect(await saveFile(page)).toEqual(['手册.DOCX', LIBREOFFICE_DOCX]);

    await getFindings(page);
    await saveScreenshot(page, 'editor-word');
    const [, csv] = await captureDownload(page, () => chooseFromMenu(page, '#export'));
    const rows = Papa.parse(csv, { header: true }).data.filter((row) => row.原文 === '己');
    expect(rows.map((row) => row.位置)).toEqual(['正文第 3 段', '正文第 5 段', '文本框第 1 段', '脚注第 1 段']);

    await page.$eval(CHECK, (check) => check.fixAll(check.findings.filter((finding) => finding.text === '己')));
    await selectText(page, 0);
    await insertText(page, '务必');
    const expected = `务必${text.replaceAll('己', '已')}`;
    await waitForStoredDraft(page, expected);
    await page.reload();
    await page.waitForSelector('#save-mode', { visible: true });

    const [, tracked] = await saveFile(page);
    expect((await readDocx(tracked)).text).toBe(expected);
    expect(listCharacters(readPartXml(tracked), 'reject')).toEqual(
      listCharacters(readPartXml(LIBREOFFICE_DOCX), 'reject'),
    );
    await page.select('#save-mode', 'applied');
    const [, applied] = await saveFile(page);
    expect((await readDocx(applied)).text).toBe(expected);
    expect(readPartXml(applied)).not.toContain('朱笔');
  });

  it('is never stored with a composition that replaces a paragraph break', async () => {
    const page = await openEditor();
    await openFile(page, 'a.docx', TWO_PARAGRAPHS);
    await selectText(page, 5, 20);
    const session = await page.createCDPSession();
    await session.send('Input.imeSetComposition', { text: 'hao', selectionStart: 3, selectionEnd: 3 });
    expect(await getFieldValue(page)).toContain('hao');
    expect((await readStoredValues(page, 'current'))[0].text).toBe(TWO_PARAGRAPHS_TEXT);
    await session.send('Input.insertText', { text: '好' });
    await expect.poll(() => getFieldValue(page)).toBe(TWO_PARAGRAPHS_TEXT);
  });

  it('is stored once, opens in another tab and from the archive, and is deleted with its last draft', async () => {
    const page = await openEditor({ needsNewPage: true });
    await openFile(page, 'a.docx', TWO_PARAGRAPHS);
    await waitForStoredDraft(page, TWO_PARAGRAPHS_TEXT);
    // The same text as a plain file is another draft.
    await openFile(page, 'a.txt', TWO_PARAGRAPHS_TEXT);
    expect(await page.$('#save-mode[hidden]')).not.toBeNull();
    await chooseFromMenu(page, '#archive');
    await page.locator('#archive-dialog .choice').click();
    await expect.poll(() => readStoredValues(page, 'earlier')).toMatchObject([{ name: 'a.txt' }]);

    const secondTab = await openEditor({ sharesStorageWith: page });
    await secondTab.waitForSelector('#save-mode', { visible: true });
    expect(await saveFile(secondTab)).toEqual(['a.docx', Buffer.from(TWO_PARAGRAPHS)]);
    await chooseFromMenu(secondTab, '#new');
    await waitForStoredDraft(secondTab, '');
    expect(await readStoredValues(secondTab, 'sources')).toHaveLength(1);
    secondTab.once('dialog', (dialog) => dialog.accept());
    await chooseFromMenu(secondTab, '#archive');
    await secondTab.locator('#archive-dialog .choice + button').click();
    await expect.poll(() => readStoredValues(secondTab, 'sources')).toEqual([]);
  });

  it('that cannot be opened is refused with the cause, and the text stays', async () => {
    const page = await openEditor({ text: MISSPELT_SENTENCE });
    for (const [name, contents, message] of [
      ['a.doc', createCompoundFile('WordDocument'), '“a.doc”：这是 Word 97–2003'],
      ['b.docx', createCompoundFile('EncryptedPackage'), '“b.docx”：文档已加密'],
      ['c.docx', LIBREOFFICE_DOCX.subarray(0, 2000), '“c.docx”：文档已损坏'],
      ['d.docx', createDocx('<w:p/>'), '“d.docx”：文档里没有可以检查的文字'],
    ]) {
      await chooseFile(page, '#open', name, contents);
      await expect.poll(() => getTextContent(page, '#messages')).toContain(message);
    }
    expect(await getFieldValue(page)).toBe(MISSPELT_SENTENCE);
  });
});
