import * as fc from 'fast-check';
import { unzipSync } from 'fflate';
import { expect, it } from 'vitest';
import { applyReplacements } from '../../../src/core/span.ts';
import { diffDocumentText, readDocx, writeDocx } from '../../../src/formats/docx/index.ts';
import { isWritableReplacement, isWritableText } from '../../../src/formats/docx/writable.ts';
import {
  correctText,
  createDocx,
  createDocxWithPackage,
  createFieldCharacter,
  createParagraph,
  createRun,
  findCorrections,
  LIBREOFFICE_DOCX,
  listCharacters,
  readPartXml,
} from '../../support/docx.ts';
import { isLibreOfficeAvailable, openInLibreOffice } from '../../support/libreoffice.ts';

async function writeCorrected(bytes, { hasComments, hasFixes = true, ...options } = {}) {
  const document = await readDocx(bytes);
  const corrections = findCorrections(document.text);
  return writeDocx(document, {
    replacements: hasFixes ? corrections : [],
    comments: hasComments ? corrections : [],
    ...options,
  });
}

it.skipIf(!isLibreOfficeAvailable())('writes revisions and comments that LibreOffice accepts and rejects', async () => {
  const sources = [LIBREOFFICE_DOCX, await createDocxWithPackage(), createDocx(createParagraph('己经按装'))];
  const variants = [{}, { tracksChanges: false }, { hasComments: true }];
  const files = await Promise.all(
    sources.flatMap((bytes) => [bytes, ...variants.map((options) => writeCorrected(bytes, options))]),
  );
  const results = await openInLibreOffice(files);
  for (const [index, source] of sources.entries()) {
    const [original, tracked, applied, commented] = results.slice(4 * index);
    const expected = { ...original.accepted, paragraphs: original.accepted.paragraphs.map(correctText) };
    expect(expected).not.toEqual(original.accepted);

    expect(tracked.opened.revisionAuthors).toEqual([...original.opened.revisionAuthors, '朱笔']);
    expect(tracked.accepted).toEqual(expected);
    expect(tracked.rejected).toEqual(original.rejected);
    expect(applied.opened.revisionAuthors).toEqual(original.opened.revisionAuthors);
    expect(applied.accepted).toEqual(expected);

    const commentTexts = findCorrections((await readDocx(source)).text).map(({ text }) => text);
    expect(commented.accepted.paragraphs).toEqual(expected.paragraphs);
    expect(commented.accepted.comments.map((text) => text.split('\n')[0]).sort()).toEqual(
      [...original.accepted.comments, ...commentTexts].sort(),
    );
  }
  expect(results[1].accepted).toMatchObject({ imageCount: 1, comments: ['原有的批注'] });
  expect(results[3].opened.comments).toContain('安装\nheader: 软件【按装】手册');
});

it('copies the parts without a fix byte for byte, and the XML around a fix', async () => {
  const document = await readDocx(LIBREOFFICE_DOCX);
  const start = document.text.indexOf('己经完成');
  const replacements = [{ start, end: start + 2, text: '已经' }];
  const bytes = await writeDocx(document, { replacements, tracksChanges: false });
  const [before, after] = [LIBREOFFICE_DOCX, bytes].map((file) => unzipSync(file));
  expect(Object.keys(after)).toEqual(Object.keys(before));
  expect({ ...after, 'word/document.xml': null }).toEqual({ ...before, 'word/document.xml': null });
  expect(readPartXml(bytes)).toBe(
    readPartXml(LIBREOFFICE_DOCX).replace('<w:t>任务己经', '<w:t xml:space="preserve">任务已经'),
  );
});

it('fixes both copies of a text box', async () => {
  const xml = readPartXml(await writeCorrected(LIBREOFFICE_DOCX, { tracksChanges: false }));
  expect(xml.match(/系统.经/g)).toEqual(['系统已经', '系统已经']);
});

it('tracks only the characters that change, each in its own format', async () => {
  const document = await readDocx(createDocx(`<w:p>${createRun('请装', '<w:b/>')}${createRun('安它')}</w:p>`));
  const xml = readPartXml(await writeDocx(document, { replacements: [{ start: 0, end: 4, text: '请安装它' }] }));
  expect([...xml.matchAll(/<w:delText[^>]*>(.*?)</g)].map((match) => match[1])).toEqual(['装', '安']);
  const formatted = listCharacters(xml, 'accept').map(({ character, format }) => character + (format && '*'));
  expect(formatted.join('')).toBe('请*安*装它');
});

it.each([
  ['deletes a tab', { start: 1, end: 2, text: '' }],
  ['adds a paragraph', { start: 1, end: 1, text: '\n' }],
  ['inserts between two tabs', { start: 2, end: 2, text: '中' }],
  ['inserts a control character', { start: 0, end: 0, text: '\0' }],
])('rejects a replacement that %s', async (_, replacement) => {
  const document = await readDocx(createDocx('<w:p><w:r><w:t>前</w:t><w:tab/><w:tab/><w:t>后</w:t></w:r></w:p>'));
  await expect(writeDocx(document, { replacements: [replacement] })).rejects.toThrow('changes the structure');
  expect(isWritableText(document.text, applyReplacements(document.text, [replacement]))).toBe(false);
});

const anyText = (minLength) => fc.string({ unit: fc.constantFrom(...'按装的的𠮷 a&<>"'), minLength, maxLength: 4 });
const anyTextElement = anyText(1).map(
  (text) => `<w:t xml:space="preserve">${text.replaceAll('&', '&amp;').replaceAll('<', '&#60;')}</w:t>`,
);
const anyRun = fc
  .tuple(
    fc.constantFrom('', '<w:rPr><w:b/></w:rPr>', '<w:rPr><w:i/></w:rPr>'),
    fc.array(
      fc.oneof(
        { arbitrary: anyTextElement, weight: 5 },
        fc.constantFrom('<w:tab/>', '<w:br/>', '<w:lastRenderedPageBreak/>'),
      ),
      { maxLength: 3 },
    ),
  )
  .map(([properties, contents]) => `<w:r>${properties}${contents.join('')}</w:r>`);
const anyInline = fc.tuple(fc.array(anyRun, { minLength: 1, maxLength: 2 }), fc.nat(5)).map(([runs, kind]) => {
  const content = runs.join('');
  return [
    content,
    `<w:bookmarkStart w:id="ID"/>${content}`,
    `<w:ins w:id="ID" w:author="作者">${content}</w:ins>`,
    `<w:hyperlink>${content}</w:hyperlink>`,
    `<w:del w:id="ID" w:author="作者">${content.replace(/w:t\b/g, 'w:delText')}</w:del>`,
    createFieldCharacter('begin') + createFieldCharacter('end') + content,
  ][kind];
});
const anyBody = fc
  .array(fc.array(anyInline, { minLength: 1, maxLength: 4 }), { minLength: 1, maxLength: 3 })
  .map((paragraphs) => {
    let lastId = 0;
    return paragraphs
      .map((inlines) => `<w:p>${createRun('始')}${inlines.join('')}</w:p>`)
      .join('')
      .replaceAll('ID', () => ++lastId);
  });
const anyEdits = fc.array(fc.tuple(fc.nat(5), fc.nat(4), anyText(0)), { minLength: 1, maxLength: 8 });

/** Each edit skips and then replaces a number of code points. */
function createReplacements(text, edits) {
  const characters = [...text];
  const getOffset = (index) => characters.slice(0, index).join('').length;
  let index = 0;
  return edits
    .map(([skippedCount, removedCount, inserted]) => ({
      start: getOffset((index += skippedCount)),
      end: getOffset((index += removedCount)),
      text: inserted,
    }))
    .filter((replacement) => isWritableReplacement(text, replacement));
}

const removeStructure = (text) => text.replace(/[\n\t⬚]/g, '');
const joinCharacters = (characters) => characters.map(({ character }) => character).join('');

it('changes nothing but the replaced characters, in any document', () =>
  fc.assert(
    fc.asyncProperty(anyBody, anyEdits, fc.boolean(), fc.boolean(), async (body, edits, tracksChanges, hasComments) => {
      const source = createDocx(body);
      const document = await readDocx(source);
      const replacements = createReplacements(document.text, edits);
      const comments = hasComments ? replacements : [];
      const xml = readPartXml(await writeDocx(document, { replacements, comments, tracksChanges }));

      const expectedText = applyReplacements(document.text, replacements);
      expect(joinCharacters(listCharacters(xml, 'accept'))).toBe(removeStructure(expectedText));
      if (tracksChanges) expect(listCharacters(xml, 'reject')).toEqual(listCharacters(readPartXml(source), 'reject'));
      const listMarkers = (part) => part.match(/<w:(?:tab|br|fldChar|lastRendered\w+|bookmarkStart|hyperlink|p)\b/g);
      expect(listMarkers(xml)).toEqual(listMarkers(readPartXml(source)));
      const ids = [...xml.matchAll(/<w:(?:ins|del|bookmarkStart|commentReference) w:id="(\d+)"/g)].map(
        (match) => match[1],
      );
      expect(new Set(ids).size).toBe(ids.length);
      const tagBalance = (name) => xml.split(new RegExp(`<${name}[ >]`)).length - xml.split(`</${name}>`).length;
      expect(['w:r', 'w:ins', 'w:del'].map(tagBalance)).toEqual([0, 0, 0]);
    }),
    { numRuns: 150 },
  ));

it('derives writable replacements from any writable text', () =>
  fc.assert(
    fc.asyncProperty(fc.string({ unit: fc.constantFrom(...'按装的𠮷𠮶\n\t⬚') }), anyEdits, async (original, edits) => {
      const text = applyReplacements(original, createReplacements(original, edits));
      expect(isWritableText(original, text)).toBe(true);
      const replacements = diffDocumentText(original, text);
      expect(applyReplacements(original, replacements)).toBe(text);
      expect(replacements.filter((replacement) => !isWritableReplacement(original, replacement))).toEqual([]);
    }),
    { numRuns: 500 },
  ));
