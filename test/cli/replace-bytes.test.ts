import { applyPatch } from 'diff';
import * as fc from 'fast-check';
import iconv from 'iconv-lite';
import { expect, it } from 'vitest';
import { SAFE_FIX_PROBABILITY } from '../../src/cli/check-flags.ts';
import { selectSafeFixes } from '../../src/cli/fix.ts';
import { replaceBytes } from '../../src/cli/replace-bytes.ts';
import { createTextFixWriter } from '../../src/cli/text-fix-writer.ts';
import { formatDiff } from '../../src/cli/unified-diff.ts';
import { attachCombiningMarks } from '../../src/core/combining-marks.ts';
import { applyReplacements } from '../../src/core/span.ts';

const createSource = (bytes, encoding) => ({ bytes, encoding, text: new TextDecoder(encoding).decode(bytes) });

function selectFixes(source, text, probability = 1) {
  const findings = [...source.text.matchAll(/己/g)].map(({ index }) => ({
    start: index,
    end: index + 1,
    suggestions: [{ text, probability }],
  }));
  return selectSafeFixes(createTextFixWriter('a.txt', source), findings, SAFE_FIX_PROBABILITY);
}

const applyFixes = (source, text) =>
  replaceBytes(
    source,
    selectFixes(source, text).map(({ replacement }) => replacement),
  );

const anyText = fc.string({
  unit: fc.constantFrom('己', '经', 'a', '\r\n', '\n\n\n\n', '😀', '𠮷', 'é'),
  maxLength: 60,
  size: 'max',
});

it.each(['utf-8', 'utf-16le', 'utf-16be', 'gb18030'])('changes only the findings’ bytes in %s', async (encoding) => {
  await fc.assert(
    fc.property(anyText, fc.boolean(), (text, addBOM) => {
      const encode = (contents) => iconv.encode(contents, encoding, { addBOM });
      expect(applyFixes(createSource(encode(text), encoding), '已𠮷')).toEqual(encode(text.replaceAll('己', '已𠮷')));
    }),
  );
});

it('keeps the second of two codes that Big5 has for one character', () => {
  const encode = (text) => Buffer.concat([Buffer.from([0xa2, 0xcc]), iconv.encode(text, 'big5')]);
  expect(applyFixes(createSource(encode('己'), 'big5'), '已')).toEqual(encode('已'));
});

it.each([
  ['经', 1, 'unencodable'],
  ['已', SAFE_FIX_PROBABILITY, 'fixed'],
  ['已', SAFE_FIX_PROBABILITY - 0.001, 'uncertain'],
])('gives the suggestion %s with probability %d in Big5 the status %s', (text, probability, status) => {
  expect(selectFixes(createSource(iconv.encode('己', 'big5'), 'big5'), text, probability)).toMatchObject([{ status }]);
});

it.each([
  ['己\uFE00经', 1, '已', '已经'],
  ['己经\u0301了', 2, '已经', '已经\u0301了'],
  ['受\u{E0100}享\uFE00', 4, '享受', '享\uFE00受\u{E0100}'],
  ['维\uFE00', 1, '维护', '维\uFE00护'],
])('keeps each combining mark of %j with its base character', (source, end, text, expected) => {
  expect(applyReplacements(source, [attachCombiningMarks(source, { start: 0, end, text })])).toBe(expected);
});

it('formats a diff that turns the file into the fixed file', async () => {
  await fc.assert(
    fc.property(anyText, anyText, (before, after) => {
      const source = createSource(Buffer.from(`${before}己${after}`), 'utf-8');
      const fixed = applyFixes(source, '已经');
      const diff = formatDiff('a.txt', source, fixed, false).toString();
      expect(applyPatch(source.text, diff, { autoConvertLineEndings: false })).toBe(fixed.toString());
    }),
  );
});

it('decodes and sanitizes a diff for a terminal', () => {
  const source = createSource(iconv.encode('\x1b[2J己\r\n', 'gbk'), 'gbk');
  expect(formatDiff('\x1b.txt', source, applyFixes(source, '已'), true).toString()).toBe(
    '--- "a/\\033.txt"\n+++ "b/\\033.txt"\n@@ -1,1 +1,1 @@\n-\uFFFD[2J己\n+\uFFFD[2J已\n',
  );
});
