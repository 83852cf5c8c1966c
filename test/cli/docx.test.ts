import { expect, it } from 'vitest';
import { formatParagraphLocation, parseWordFile, readWordFile } from '../../src/cli/docx.ts';
import { LIBREOFFICE_DOCX, readPartXml } from '../support/docx.ts';

function createFinding({ text }, context, suggested) {
  const start = text.indexOf(context);
  const suggestion = { text: suggested, word: { before: '', after: context[1] } };
  return { start, end: start + 1, text: context[0], suggestions: [suggestion] };
}

it('locates a finding by story and paragraph', async () => {
  const file = await readWordFile('test/fixtures/word/libreoffice.docx');
  const locations = ['己经结束', '己经解决'].map((context) => file.locateSpan(createFinding(file, context, '已')));
  expect(locations.map(formatParagraphLocation)).toEqual(['paragraph 3', 'footnote paragraph 1']);
});

it('writes fixes as tracked changes and findings as comments', async () => {
  const file = await parseWordFile(LIBREOFFICE_DOCX);
  const [fixed, commented] = [createFinding(file, '按装这个', '安'), createFinding(file, '己经完成', '已')];
  const bytes = await file.createOutput([file.createReplacement(fixed, fixed.suggestions[0])], [commented]);
  expect((await parseWordFile(bytes)).text).toBe(file.text.replace('按装', '安装'));
  expect(readPartXml(bytes)).toMatch(/<w:del [^>]*w:author="朱笔"/);
  expect(readPartXml(bytes, 'word/comments.xml')).toContain('己经 → 已经');
  expect(await file.createOutput([])).toBe(LIBREOFFICE_DOCX);
});

it('offers no replacement of a tab', async () => {
  const file = await parseWordFile(LIBREOFFICE_DOCX);
  expect(file.createReplacement(createFinding(file, '\t详', '，'), { text: '，' })).toBeUndefined();
});
