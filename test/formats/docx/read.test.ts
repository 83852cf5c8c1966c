import { strToU8 } from 'fflate';
import { describe, expect, it } from 'vitest';
import { MAX_DOCX_BYTES, MAX_PART_COUNT, MAX_XML_BYTES, MAX_XML_DEPTH } from '../../../src/formats/docx/errors.ts';
import { readDocx, writeDocx } from '../../../src/formats/docx/index.ts';
import { run } from '../../support/command.ts';
import {
  createCompoundFile,
  createDocx,
  createDocxWithPackage,
  createFieldCharacter,
  createParagraph,
  createParts,
  createRun,
  findCorrections,
  LIBREOFFICE_DOCX,
  WORD_NAMESPACE,
  zipParts,
} from '../../support/docx.ts';

const MAIN_PART = 'word/document.xml';
const readText = async (bytes) => (await readDocx(bytes)).text;

async function listParagraphs(bytes) {
  const { text, paragraphs } = await readDocx(bytes);
  return paragraphs.map(({ story, number, start, end }) => `${story} ${number}: ${text.slice(start, end).trim()}`);
}

it('reads every story of a document by LibreOffice', async () => {
  expect(await listParagraphs(LIBREOFFICE_DOCX)).toEqual([
    'body 1: 请先按装这个软件，再重新启动电脑。',
    'body 2: 这是我们的的新产品。\t详见软件按装说明。',
    'body 3: 会议己经结束了。请大家离开。',
    'body 4: 状态',
    'body 5: 任务己经完成了。',
    'body 6: 如图⬚所示。',
    'text box 1: 系统己经更新了。',
    'footnote 1: 这个问题己经解决了。',
    'header 1: 软件按装手册',
    'footer 1: 第⬚页',
  ]);
});

it('reads every story of a document by the docx package', async () => {
  expect(await listParagraphs(await createDocxWithPackage())).toEqual([
    'body 1: 软件按装指南',
    'body 2: 这是我们的的新产品 A&B <1>。',
    'body 3: 己经结束了。请大家离开。',
    'body 4: 任务己经完成了。',
    'footnote 1: 请先按装软件。',
    'footer 1: 本文己经审核。',
  ]);
});

const [BEGIN, SEPARATE, END] = ['begin', 'separate', 'end'].map(createFieldCharacter);
const ERROR = createRun('按装');

it.each([
  ['a simple field', `<w:fldSimple w:instr="TITLE">${ERROR}</w:fldSimple>`, '⬚'],
  ['nested fields', BEGIN + BEGIN + SEPARATE + ERROR + END + SEPARATE + ERROR + END, '⬚'],
  ['a field over paragraphs', `${BEGIN}${SEPARATE}</w:p><w:p>${ERROR}</w:p><w:p>${END}`, '⬚\n'],
  ['a field that never ends', BEGIN + ERROR, '按装'],
  ['an equation', '<m:oMath><m:r><m:t>按装</m:t></m:r></m:oMath>', '⬚'],
  ['moved text', `<w:moveFrom>${ERROR}</w:moveFrom><w:moveTo>${ERROR}</w:moveTo>`, '按装'],
  ['a content control', `<w:sdt><w:sdtPr/><w:sdtContent>${ERROR}</w:sdtContent></w:sdt>`, '按装'],
  [
    'a bound content control',
    `<w:sdt><w:sdtPr><w:dataBinding/></w:sdtPr><w:sdtContent>${ERROR}</w:sdtContent></w:sdt>`,
    '⬚',
  ],
  ['ruby text', `<w:r><w:ruby><w:rt>${createRun('àn')}</w:rt><w:rubyBase>${ERROR}</w:rubyBase></w:ruby></w:r>`, '按装'],
  ['breaks and tabs', '<w:r><w:br/><w:tab/><w:softHyphen/><w:lastRenderedPageBreak/></w:r>', '\n\t'],
  ['references and CDATA', '<w:r><w:t>&#x6309;<![CDATA[装]]>&amp;</w:t></w:r>', '按装&'],
  ['whitespace that is not preserved', '<w:r><w:t>\n  按 装\n</w:t></w:r>', '按 装'],
  [
    'inline alternatives',
    `<mc:AlternateContent><mc:Choice>${ERROR}</mc:Choice><mc:Fallback>${ERROR}</mc:Fallback></mc:AlternateContent>`,
    '按装',
  ],
])('reads %s', async (_, content, expected) => {
  const body = `<w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr>${createRun('前')}${content}${createRun('后')}</w:p>`;
  expect(await readText(createDocx(body))).toBe(`前${expected}后`);
});

describe('gives the same result for a part saved with', () => {
  const parts = createParts(`<w:p>${createRun('请按', '<w:b/>')}${createRun('装软件')}</w:p>`);
  const toUtf16 = (xml) => Buffer.from(`\uFEFF${xml.replace('UTF-8', 'UTF-16')}`, 'utf16le');
  it.each([
    ['a byte-order mark', (xml) => `\uFEFF${xml}`],
    ['UTF-16LE', toUtf16],
    ['UTF-16BE', (xml) => toUtf16(xml).swap16()],
    ['indentation and CRLF', (xml) => xml.replaceAll('><', '>\r\n  <').replaceAll('</w:r>', '</w:r >')],
    ['another prefix', (xml) => xml.replaceAll('w:', 'ns0:').replace('xmlns:w', 'xmlns:ns0')],
    ['a default namespace', (xml) => xml.replaceAll('w:', '').replace('xmlns:w', 'xmlns')],
    ['the Strict namespace', (xml) => xml.replace(WORD_NAMESPACE, 'http://purl.oclc.org/ooxml/wordprocessingml/main')],
  ])('%s', async (_, convert) => {
    const document = await readDocx(zipParts({ ...parts, [MAIN_PART]: convert(parts[MAIN_PART]) }));
    expect(document.text).toBe('请按装软件');
    const replacements = findCorrections(document.text);
    expect(await readText(await writeDocx(document, { replacements, comments: replacements }))).toBe('请安装软件');
  });

  it('another name, in upper case and with backslashes', async () => {
    const relationships = parts['_rels/.rels'].replace(MAIN_PART, '/word/document2.xml');
    const bytes = zipParts({ '_rels\\.rels': relationships, 'WORD\\DOCUMENT2.XML': parts[MAIN_PART] });
    expect(await readText(bytes)).toBe('请按装软件');
  });
});

describe('refuses', () => {
  const parts = createParts(createParagraph('按装'));
  const withMainPart = (contents, options) => Buffer.from(zipParts({ ...parts, [MAIN_PART]: contents }, options));

  /** Sets a field of the main part's local header and of its central one, where it is two bytes further. */
  function patchHeaders(bytes, offset, write) {
    write(bytes, bytes.indexOf(MAIN_PART) - 30 + offset);
    write(bytes, bytes.lastIndexOf(MAIN_PART) - 46 + offset + 2);
    return bytes;
  }
  const declareSize = (bytes, size) => patchHeaders(bytes, 22, (target, index) => target.writeUInt32LE(size, index));

  function flipTextByte() {
    const bytes = withMainPart(parts[MAIN_PART], { level: 0 });
    bytes[bytes.indexOf('按') + 2] ^= 1;
    return bytes;
  }

  it.each([
    ['a .doc', 'legacy', () => createCompoundFile('WordDocument')],
    ['a document with a password', 'encrypted', () => createCompoundFile('EncryptedPackage')],
    [
      'an encrypted zip',
      'encrypted',
      () => patchHeaders(withMainPart(parts[MAIN_PART]), 6, (bytes, index) => (bytes[index] |= 1)),
    ],
    ['an empty file', 'not-word', () => new Uint8Array()],
    ['plain text', 'not-word', () => strToU8('按装')],
    ['another zip', 'not-word', () => zipParts({ 'a.txt': '按装' })],
    ['a spreadsheet', 'not-word', () => withMainPart('<workbook/>')],
    ['a truncated file', 'corrupt', () => LIBREOFFICE_DOCX.subarray(0, -100)],
    ['a wrong checksum', 'corrupt', flipTextByte],
    ['truncated XML', 'corrupt', () => withMainPart(parts[MAIN_PART].slice(0, -20))],
    ['invalid UTF-8', 'corrupt', () => withMainPart(Buffer.from([0x3c, 0xc0]))],
    ['a missing part', 'corrupt', () => zipParts({ '_rels/.rels': parts['_rels/.rels'] })],
    ['a part larger than it declares', 'corrupt', () => declareSize(withMainPart(new Uint8Array(5e6)), 1000)],
    ['unconverted HTML', 'embedded-content', () => createDocx('<w:altChunk/>')],
    ['a large file', 'file-size', () => new Uint8Array(MAX_DOCX_BYTES + 1)],
    [
      'a part that expands too far',
      'expanded-size',
      () => declareSize(withMainPart(new Uint8Array(1e5), { level: 0 }), MAX_XML_BYTES),
    ],
    ['too many parts', 'part-count', () => zipParts({ ...Array(MAX_PART_COUNT + 1).fill('') }, { level: 0 })],
    ['deep nesting', 'depth', () => createDocx('<w:sdt>'.repeat(MAX_XML_DEPTH) + '</w:sdt>'.repeat(MAX_XML_DEPTH))],
    ['too much text', 'text-length', () => createDocx(createParagraph('a'.repeat(5_000_001)))],
  ])('%s as %s', async (_, reason, createBytes) => {
    await expect(readDocx(createBytes())).rejects.toMatchObject({ code: 'input', reason });
  });

  let bomb;
  const getBomb = () => Buffer.from((bomb ??= withMainPart(new Uint8Array(MAX_XML_BYTES + 1), { level: 1 })));

  it.each([
    ['expanded-size', getBomb],
    ['corrupt', () => declareSize(getBomb(), 1000)],
    ['depth', () => withMainPart('<a>'.repeat(1e6), { level: 1 })],
  ])('a zip bomb as %s, in less memory than it expands to', async (reason, createBytes) => {
    const script = `
      import { buffer } from 'node:stream/consumers';
      import { readDocx } from './src/formats/docx/index.ts';
      const [bytes, baseline] = [await buffer(process.stdin), process.resourceUsage().maxRSS];
      const { reason } = await readDocx(bytes).catch((error) => error);
      console.log(JSON.stringify({ reason, addedBytes: 1024 * (process.resourceUsage().maxRSS - baseline) }));`;
    const args = ['--max-old-space-size=64', '--input-type=module', '--eval', script];
    const result = JSON.parse((await run(process.execPath, args, { input: createBytes() })).stdout);
    expect(result.reason).toBe(reason);
    expect(result.addedBytes).toBeLessThan(MAX_XML_BYTES / 2);
  });
});
