// Files in common encodings and formats.
import { strToU8, zipSync } from 'fflate';
import iconv from 'iconv-lite';

export const ENCODERS = {
  'utf-8': (text) => Buffer.from(text),
  bom: (text) => iconv.encode(text, 'utf-8', { addBOM: true }),
  crlf: (text) => Buffer.from(text.replaceAll('\n', '\r\n')),
  gbk: (text) => iconv.encode(text, 'gbk'),
  'utf-16le': (text) => iconv.encode(text, 'utf-16le', { addBOM: true }),
  'utf-16be': (text) => iconv.encode(text, 'utf-16be', { addBOM: true }),
};
export const encodeBig5 = (text) => iconv.encode(text, 'big5');

const WORD_TYPE = 'application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml';
export const DOCX = zipSync({
  '[Content_Types].xml': strToU8(`<Types><Override PartName="/word/document.xml" ContentType="${WORD_TYPE}"/></Types>`),
  'word/document.xml': strToU8('<w:document/>'),
});

export const BINARY = Buffer.from(Array.from({ length: 4096 }, (_, i) => (i * i * 7 + (i >> 3)) % 256));
