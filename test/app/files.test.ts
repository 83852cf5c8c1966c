import iconv from 'iconv-lite';
import Papa from 'papaparse';
import { expect, it } from 'vitest';
import { pressKeys, saveScreenshot } from '../support/browser.ts';
import {
  captureDownload,
  chooseFile,
  chooseFromMenu,
  dropFile,
  openFile,
  saveDictionary,
  useSharedEditor,
} from '../support/editor.ts';
import { encodeBig5, BINARY, DOCX, ENCODERS } from '../support/files.ts';
import { ARTICLE, TRADITIONAL_ARTICLE, MISSPELT_SENTENCE } from '../support/texts.ts';
import { getFindings, getTextContent, getFieldValue, insertText } from '../support/user.ts';

const openEditor = useSharedEditor();

const saveFile = (page) => captureDownload(page, () => page.click('#save'), { encoding: null });

it('opens a file in any encoding, and saves a fix in that encoding with the same line endings', async () => {
  const page = await openEditor();
  const convertToCrlf = (text) => text.replaceAll('\n', '\r\n');
  const cases = [
    ...Object.values(ENCODERS).map((encode) => [ARTICLE, encode]),
    [TRADITIONAL_ARTICLE, encodeBig5],
    [`${ARTICLE}€`, (text) => ENCODERS.gbk(convertToCrlf(text))],
    [`${ARTICLE}😀`, (text) => iconv.encode(text, 'gb18030', { addBOM: true })],
    [ARTICLE, (text) => Buffer.from(text.replaceAll('\n', '\r'))],
    [ARTICLE, (text) => Buffer.from(text.replace('\n', '\r\n'))],
  ];
  for (const [index, [text, encode]] of cases.entries()) {
    await chooseFile(page, '#open', `${index}.txt`, encode(text));
    await expect.poll(() => getTextContent(page, '#file-name')).toBe(`${index}.txt`);
    expect(await getFieldValue(page)).toContain(text);
    expect(await getFindings(page)).toEqual([expect.stringContaining(':己→已')]);
    await page.click('.suggestion.primary');
    expect(await saveFile(page)).toEqual([`${index}.txt`, encode(text.replace('己', '已'))]);
  }
});

it('gives new lines the most frequent line ending, and keeps the format in the archive', async () => {
  const page = await openEditor({ needsNewPage: true });
  await dropFile(page, 'body', 'a.txt', '\uFEFF一\n二\r\n三\r\n');
  await expect.poll(() => getTextContent(page, '#file-format')).toBe('LF/CRLF');
  await insertText(page, '〇\n');
  await chooseFromMenu(page, '#new');
  await expect.poll(() => getTextContent(page, '#file-format')).toBe('');
  await chooseFromMenu(page, '#archive');
  await page.locator('#archive-dialog .choice').click();
  await expect.poll(() => getTextContent(page, '#file-name')).toBe('a.txt');
  expect(await saveFile(page)).toEqual(['a.txt', Buffer.from('\uFEFF〇\r\n一\r\n二\r\n三\r\n')]);
});

it("asks before it saves as UTF-8 a text that the file's encoding cannot represent", async () => {
  const page = await openEditor({ needsNewPage: true });
  await chooseFile(page, '#open', 'a.txt', ENCODERS.gbk(ARTICLE));
  await expect.poll(() => getTextContent(page, '#file-format')).toBe('GBK');
  await insertText(page, '好😀');
  const prompts = [];
  page.on('dialog', (dialog) => (prompts.push(dialog.message()) === 1 ? dialog.dismiss() : dialog.accept()));
  const download = await captureDownload(page, async () => {
    await page.click('#save');
    await expect.poll(() => prompts).toEqual([expect.stringContaining('它不包含“😀”')]);
    expect(await getTextContent(page, '#file-format')).toBe('GBK');
    await page.click('#save');
  });
  expect([download, await getTextContent(page, '#file-format')]).toEqual([['a.txt', `好😀${ARTICLE}`], '']);
});

it('asks for the encoding of an ambiguous file, and saves in the chosen one', async () => {
  const page = await openEditor();
  const bytes = ENCODERS.gbk('他己经来了');
  await chooseFile(page, '#open', 'a.txt', bytes);
  await page.waitForSelector('#encoding-dialog[open]');
  await saveScreenshot(page, 'editor-encoding');
  await page.click('#encoding-dialog ::-p-text(他己经来了)');
  await expect.poll(() => getFieldValue(page)).toBe('他己经来了');
  expect(await saveFile(page)).toEqual(['a.txt', bytes]);
});

it('gives the reason for rejecting a file, and keeps the text', async () => {
  const page = await openEditor();
  await insertText(page, MISSPELT_SENTENCE);
  for (const [name, contents, message] of [
    ['a.txt', DOCX, '这是 .docx 文件'],
    ['b.txt', BINARY, '这是二进制文件'],
    ['c.txt', '好'.repeat(5_000_001), '“c.txt”：它超过了 5,000,000 字'],
    ['d.txt', Buffer.alloc(3e7, 'a'), '“d.txt”：它超过了 5,000,000 字'],
  ]) {
    await chooseFile(page, '#open', name, contents);
    await expect.poll(() => getTextContent(page, '#messages')).toContain(message);
  }
  expect(await getFieldValue(page)).toBe(MISSPELT_SENTENCE);
});

it('copies the text, and rejects a paste that would exceed the limit', async () => {
  const page = await openEditor({ needsNewPage: true });
  await page.browserContext().overridePermissions(page.site.url, ['clipboard-read', 'clipboard-sanitized-write']);
  await insertText(page, MISSPELT_SENTENCE);
  await page.click('#copy');
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(MISSPELT_SENTENCE);

  await page.evaluate(() => navigator.clipboard.writeText('好'.repeat(4_999_999)));
  await page.focus('#text');
  await page.keyboard.press('v', { commands: ['paste'] });
  await expect.poll(() => getTextContent(page, '#messages')).toContain('5,000,000');
  expect(await getFieldValue(page)).toBe(MISSPELT_SENTENCE);
});

it('opens a dropped Markdown file, skips its code and links, and saves it under its name', async () => {
  const page = await openEditor();
  const markdown = `\`\`\`\n${MISSPELT_SENTENCE}\n\`\`\`\n[链接](他己经.md)\n${MISSPELT_SENTENCE}`;
  await dropFile(page, 'body', '笔记.md', markdown);
  await expect.poll(() => getFindings(page)).toEqual([`${markdown.lastIndexOf('己')}:己→已`]);
  expect(await captureDownload(page, () => pressKeys(page, 'Control+s'))).toEqual(['笔记.md', markdown]);
});

it.each([
  ['a.HTML', '<a href="己经.html">他<b>己</b>经把报告交给经理了。</a>', (text) => text.replace('>己<', '>已<'), ''],
  ['a.json', '{"他己经走了": "他\\u5df1经把报告交给经理了。"}', (text) => text.replace('5df1', '5df2'), ''],
  [
    'a.srt',
    `1\n00:00:01,000 --> 00:00:02,000\n${MISSPELT_SENTENCE}\n`,
    (text) => text.replace('己', '已'),
    '00:00:01,000',
  ],
])('checks %s in the format of its extension', async (name, text, applyFix, location) => {
  const page = await openEditor();
  await openFile(page, name, text);
  expect(await getFindings(page)).toHaveLength(1);
  expect([await getTextContent(page, 'del'), await getTextContent(page, 'ins')]).toEqual(['己', '已']);
  const [, csv] = await captureDownload(page, () => chooseFromMenu(page, '#export'));
  expect(Papa.parse(csv, { header: true }).data).toMatchObject([{ 原文: '己', 建议: '已', 位置: location }]);
  await page.click('.suggestion.primary');
  expect(await getFieldValue(page)).toBe(applyFix(text));
});

it('reports where a file does not parse, and offers to check it as plain text', async () => {
  const page = await openEditor();
  await openFile(page, 'a.json', `{\n${MISSPELT_SENTENCE}`);
  await page.waitForSelector('#syntax-error');
  expect(await getTextContent(page, 'aside')).toMatch(/检查没有完成.*line 2/);
  await saveScreenshot(page, 'editor-syntax-error');
  await page.click('#syntax-error button');
  await expect.poll(() => getFindings(page)).toEqual(['3:己→已']);
});

it('exports findings as a CSV that Excel reads as UTF-8 text, never as formulas', async () => {
  const page = await openEditor();
  await insertText(page, ['=1+1,"', '@a ', ' -1 ', ''].map((start) => start + MISSPELT_SENTENCE).join('\n'));
  await getFindings(page);
  const [name, csv] = await captureDownload(page, () => chooseFromMenu(page, '#export'));
  expect([name, csv[0]]).toEqual(['未命名-检查结果.csv', '\uFEFF']);
  const rows = Papa.parse(csv, { header: true }).data;
  expect(rows.map((row) => row.上下文.split('他')[0])).toEqual(['\'=1+1,"', "'@a ", "' -1 ", '']);
  expect(rows[3]).toMatchObject({ 行: '4', 列: '2', 原文: '己', 建议: '已', 原因: '字形相近' });
});

it('exports what an insertion, a deletion and a swap change', async () => {
  const page = await openEditor({ text: '停机维。我的的书。受享生活。' });
  await saveDictionary(page, '停机维→停机维护\n的的→的\n受享→享受');
  await getFindings(page);
  const [, csv] = await captureDownload(page, () => chooseFromMenu(page, '#export'));
  expect(Papa.parse(csv, { header: true }).data.map((row) => [row.原文, row.建议, row.改动])).toEqual([
    ['停机维', '停机维护', '补上“护”'],
    ['的的', '的', '删去“的”'],
    ['受享', '享受', '“受享”改为“享受”'],
  ]);
});
