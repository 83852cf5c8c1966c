// Word documents for tests, and a reading of them that shares no code with the product.
import { readFileSync } from 'node:fs';
import * as docx from 'docx';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { DOMParser } from 'linkedom';

export const WORD_NAMESPACE = 'http://schemas.openxmlformats.org/wordprocessingml/2006/main';
const OFFICE_RELATIONSHIPS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
const NAMESPACES = `xmlns:w="${WORD_NAMESPACE}" xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"`;
const CORRECTIONS = { 按装: '安装', 己经: '已经', 的的: '的' };

export const LIBREOFFICE_DOCX = readFileSync('test/fixtures/word/libreoffice.docx');

export const correctText = (text) => text.replace(/按装|己经|的的/g, (error) => CORRECTIONS[error]);
export const findCorrections = (text) =>
  Array.from(text.matchAll(/按装|己经|的的/g), ({ 0: error, index }) => ({
    start: index,
    end: index + 2,
    text: CORRECTIONS[error],
  }));

export const createRun = (text, properties = '') =>
  `<w:r>${properties && `<w:rPr>${properties}</w:rPr>`}<w:t xml:space="preserve">${text}</w:t></w:r>`;
export const createParagraph = (text) => `<w:p>${createRun(text)}</w:p>`;
export const createFieldCharacter = (type) => `<w:r><w:fldChar w:fldCharType="${type}"/></w:r>`;

/** The parts of a minimal package whose `w:body` has the content `body`. */
export const createParts = (body) => ({
  '[Content_Types].xml': `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Override PartName="/word/document.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/></Types>`,
  '_rels/.rels': `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"><Relationship Id="rId1" Type="${OFFICE_RELATIONSHIPS}/officeDocument" Target="word/document.xml"/></Relationships>`,
  'word/document.xml': `<?xml version="1.0" encoding="UTF-8"?>\n<w:document ${NAMESPACES}><w:body>${body}</w:body></w:document>`,
});

export const zipParts = (parts, options) =>
  zipSync(
    Object.fromEntries(
      Object.entries(parts).map(([name, data]) => [name, typeof data === 'string' ? strToU8(data) : data]),
    ),
    options,
  );
export const createDocx = (body) => zipParts(createParts(body));
export const readPartXml = (bytes, name = 'word/document.xml') => strFromU8(unzipSync(bytes)[name]);

/** The start of a compound file, with one stream's name. */
export const createCompoundFile = (streamName) =>
  Buffer.concat([Buffer.from('d0cf11e0a1b11ae1', 'hex'), Buffer.alloc(504), Buffer.from(streamName, 'utf16le')]);

/** A document written by the `docx` package. */
export function createDocxWithPackage() {
  const { Paragraph, TextRun } = docx;
  const revision = { author: '作者', date: '2026-01-01T00:00:00Z' };
  const cell = new docx.TableCell({ children: [new Paragraph('任务己经完成了。')] });
  const children = [
    new Paragraph({ heading: 'Heading1', text: '软件按装指南' }),
    new Paragraph({
      children: [
        new TextRun('这是我们的'),
        new TextRun({ text: '的新产品 A&B <1>。', italics: true }),
        new docx.FootnoteReferenceRun(1),
      ],
    }),
    new Paragraph({
      children: [
        new docx.DeletedTextRun({ ...revision, id: 1, text: '按装' }),
        new docx.InsertedTextRun({ ...revision, id: 2, text: '己经结束了。' }),
        new TextRun('请大家离开。'),
      ],
    }),
    new docx.Table({ rows: [new docx.TableRow({ children: [cell] })] }),
  ];
  const footers = { default: new docx.Footer({ children: [new Paragraph('本文己经审核。')] }) };
  const footnotes = { 1: { children: [new Paragraph('请先按装软件。')] } };
  return docx.Packer.toBuffer(new docx.Document({ footnotes, sections: [{ footers, children }] }));
}

/**
 * Each character of a part's text with its run's properties, once the revisions by 朱笔 are accepted or rejected.
 * Characters in another author's insertion have that `author`.
 */
export function listCharacters(xml, action) {
  const characters = [];
  const visit = (node, author) => {
    const name = node.nodeName;
    const isOwn = node.getAttribute('w:author') === '朱笔';
    if (isOwn ? name === (action === 'accept' ? 'w:del' : 'w:ins') : name === 'w:del') return;
    if (name === 'w:t' || name === 'w:delText') {
      const format = [...node.parentNode.children].find((child) => child.nodeName === 'w:rPr')?.innerHTML ?? '';
      for (const character of node.textContent) characters.push({ character, format, author });
    }
    for (const child of node.children)
      visit(child, name === 'w:ins' && !isOwn ? node.getAttribute('w:author') : author);
  };
  visit(new DOMParser().parseFromString(xml, 'text/xml').documentElement);
  return characters;
}
