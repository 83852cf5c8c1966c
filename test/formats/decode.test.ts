import * as fc from 'fast-check';
import iconv from 'iconv-lite';
import { expect, it } from 'vitest';
import { decodeFile } from '../../src/formats/decode.ts';
import { ARTICLE, TRADITIONAL_ARTICLE } from '../support/texts.ts';

/** The decoded text, or the texts that the user is offered. */
async function listDecodings(bytes, encoding) {
  const result = await decodeFile(bytes, encoding);
  return (result.candidates ?? [result]).map(({ text }) => text);
}

it.each([
  ['学校', 'gbk'],
  ['学', 'gbk'],
  ['name: 学校\r\n', 'gbk'],
  ['再恶的人，心中己经存有一丝善念。', 'utf-16le'],
  ['再恶的人，心中己经存有一丝善念。', 'utf-16be'],
  ['你好。', 'utf-16le'],
])('does not misread %j in %s', async (text, encoding) => {
  expect(await listDecodings(iconv.encode(text, encoding))).toContain(text);
  expect(await decodeFile(iconv.encode(text, encoding), encoding)).toMatchObject({ text });
});

it.each(['', 'hi', 'café', 'Copyright © 2020', 'informação', '25°', 'Привет, мир', '好', '好。', '😀', '\x1b[0m'])(
  'reads %j as UTF-8',
  async (text) => expect(await decodeFile(Buffer.from(text))).toEqual({ text, encoding: 'utf-8' }),
);

it('lets an encoding resolve an ambiguous file either way', async () => {
  expect(await decodeFile(iconv.encode('学校', 'gbk'), 'utf-8')).toEqual({ text: 'ѧУ', encoding: 'utf-8' });
});

it('never misreads a sentence, whatever encoding is given', async () => {
  const encodings = ['utf-8', 'gbk', 'big5', 'utf-16le', 'utf-16be'];
  const [anyEncoding, anyIndex] = [fc.constantFrom(...encodings), fc.nat(ARTICLE.length - 24)];
  await fc.assert(
    fc.property(anyEncoding, fc.option(anyEncoding, { nil: undefined }), anyIndex, async (actual, given, start) => {
      const text = (actual === 'big5' ? TRADITIONAL_ARTICLE : ARTICLE).slice(start, start + 24);
      expect(await listDecodings(iconv.encode(text, actual), given)).toContain(text);
    }),
    { numRuns: 400 },
  );
});
