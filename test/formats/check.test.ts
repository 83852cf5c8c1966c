import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { applyReplacements } from '../../src/core/span.ts';
import { createChecker } from '../../src/entries/node.ts';
import { createUncachedText, MISSPELT_SENTENCE } from '../support/texts.ts';
import { SAMPLE_RULE, SAMPLES } from './samples.ts';

let checker, modelChecker;
beforeAll(async () => {
  const dictionary = [SAMPLE_RULE, '的的→的', '建糠→健康', '研发部→R&D<"部\'*>'];
  [checker, modelChecker] = await Promise.all([
    createChecker({ model: 'lite', dictionary }),
    createChecker({ model: 'lite' }),
  ]);
});
afterAll(() => [checker, modelChecker].forEach((instance) => instance.dispose()));

const applyFindings = (source, findings) =>
  applyReplacements(
    source,
    findings.map((finding) => ({ ...finding, text: finding.suggestions[0].text })),
  );

/** Applies only the dictionary's rules, so that the result does not depend on the model. */
async function applyRules(source, format) {
  const findings = await checker.check(source, { format });
  for (const { start, end, text } of findings) expect(text).toBe(source.slice(start, end));
  return applyFindings(
    source,
    findings.filter(({ suggestions }) => suggestions[0].reason === 'dictionary'),
  );
}

const MARKUP_ROWS = readFileSync('test/fixtures/markup.tsv', 'utf8')
  .trim()
  .split('\n')
  .map((row) => row.replaceAll('\\n', '\n').split('\t'));

it.each(MARKUP_ROWS)('corrects the Markdown %j to %j', async (source, expected) => {
  expect(applyFindings(source, await modelChecker.check(source, { format: 'markdown' }))).toBe(expected);
});

describe.each(SAMPLES)('$format', ({ format, source, fixed }) => {
  it.each([
    ['LF', (text) => text],
    ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['CR', (text) => text.replaceAll('\n', '\r')],
    ['a byte-order mark', (text) => `\uFEFF${text}`],
    ['no final line break', (text) => text.trimEnd()],
  ])('fixes the prose and nothing else, with %s', async (_, save) => {
    expect(source).not.toBe(fixed);
    expect(await applyRules(save(source), format)).toBe(save(fixed));
  });

  it('accepts an empty source', async () => {
    expect(await checker.check('', { format })).toEqual([]);
  });
});

it('reads upper-case tags and attributes', async () => {
  const { source, fixed } = SAMPLES.find(({ format }) => format === 'html');
  expect(await applyRules(source.toUpperCase(), 'html')).toBe(fixed.toUpperCase());
});

it.each([
  ['plain', '`按装` https://a.cn/按装', '`安装` https://a.cn/按装'],
  [undefined, '`按装` **按**装 按装', '`按装` **按**装 安装'],
  ['markdown', '**建**[糠](a)', '**健**[康](a)'],
  ['markdown', '我的**的**书，我**的**的书', '我**的**书，我**的**书'],
  ['markdown', '好的\n的\n书', '好\n的\n书'],
  ['markdown', '**的**[的](a)', '**的**[的](a)'],
  ['markdown', '按  \n装，按\n\n装，按`a`装', '按  \n装，按\n\n装，按`a`装'],
  ['markdown', '价格$5，按装费$10。', '价格$5，安装费$10。'],
  ['markdown', '<code>按装\n\n按装', '<code>按装\n\n安装'],
  ['markdown', '请按装.NET', '请安装.NET'],
  ['markdown', '---\ntitle: 问题: 按装\nslug: 按装\n---', '---\ntitle: 问题: 安装\nslug: 按装\n---'],
  ['markdown', '+++\ntitle = "按装"\nurl = "按装"\n+++', '+++\ntitle = "安装"\nurl = "按装"\n+++'],
  ['markdown', '研发部', 'R\\&D\\<"部\'\\*\\>'],
  ['html', '<p title="研发部">', '<p title="R&amp;D&lt;&quot;部&#39;*&gt;">'],
  ['html', '<p><code>按装</p>按装', '<p><code>按装</p>安装'],
  [
    'html',
    '<?xml?><title><![CDATA[<a href="按装">按装</a>]]></title>',
    '<?xml?><title><![CDATA[<a href="按装">安装</a>]]></title>',
  ],
  ['json', '"\\u5EFA\\u7CE0\\u5efa\\u7ce0"', '"\\u5065\\u5EB7\\u5065\\u5eb7"'],
  ['json', '"研发部"', '"R&D<\\"部\'*>"'],
  ['yaml', "a: '研发部'\nb: 研发部", "a: 'R&D<\"部''*>'\nb: 研发部"],
])('in %s, fixes %j as %j', async (format, source, expected) => {
  expect(await applyRules(source, format)).toBe(expected);
});

it('gives the prose of an escaped finding, and the time of a cue', async () => {
  expect(
    await modelChecker.check(JSON.stringify(MISSPELT_SENTENCE).replace('己', '\\u5df1'), { format: 'json' }),
  ).toMatchObject([
    {
      start: 2,
      end: 8,
      text: '\\u5df1',
      prose: '己',
      suggestions: expect.arrayContaining([expect.objectContaining({ text: '\\u5df2', prose: '已' })]),
    },
  ]);
  const times = {};
  for (const { format, source } of SAMPLES.slice(-3)) {
    times[format] = [...new Set((await checker.check(source, { format })).map(({ time }) => time))];
  }
  expect(times).toEqual({
    srt: ['00:00:01,000', '00:01:03,500'],
    vtt: ['00:01.000', '01:03.500'],
    ass: ['0:00:01.00', '0:01:03.50'],
  });
});

it.each([
  [
    'markdown',
    '<!-- zhubi-disable-next-line -->\n\n按装\n安装\n\n<!-- zhubi-disable: 反例 -->\n按装\n<!-- zhubi-enable -->\n安装',
  ],
  [
    'markdown',
    '{/* zhubi-disable-next-line */}\n按装\n\n`<!-- zhubi-disable -->`安装\n```\n<!-- zhubi-disable -->\n```\n安装',
  ],
  ['html', '安装<!--zhubi-disable-->按装<!--zhubi-enable-->安装<!-- zhubi-disabled -->安装<!-- zhubi-disable -->按装'],
  ['json', '[\n// zhubi-disable-next-line\n"按装",\n"安装", "// zhubi-disable", "安装"]'],
  ['yaml', '# zhubi-disable-next-line\na: 按装\nb: |\n  # zhubi-disable\n  安装'],
  ['po', '# zhubi-disable-next-line\nmsgid "a"\nmsgstr "按装"\n\nmsgid "b"\nmsgstr "安装"'],
  ['vtt', 'WEBVTT\n\nNOTE zhubi-disable-next-line\n\n00:01.000 --> 00:02.000\n按装\n\n00:03.000 --> 00:04.000\n安装'],
  ['ass', '[Events]\n; zhubi-disable-next-line\nDialogue: 0,0,0,,,,,,,按装\nDialogue: 0,0,0,,,,,,,安装'],
  [undefined, '# zhubi-disable-next-line\r\n按装\r\n安装\n// zhubi-disable\n按装'],
])('obeys the disable comments of %s in %j', async (format, expected) => {
  expect(await applyRules(expected.replaceAll('安', '按'), format)).toBe(expected);
});

it.each([
  ['json', '{\r\n"a": "按装" "b"}', /JSON at line 2, column 11: comma expected/],
  ['json', '['.repeat(1e5), /nesting depth/],
  ['yaml', 'a: 按装\n b: c: d', /YAML at line 1/],
  ['yaml', '['.repeat(300) + ']'.repeat(300), /nesting depth/],
  ['po', 'msgid "a"\nmsgstr "按"装"', /PO at line 2/],
  ['po', '按装', /PO at line 1/],
  ['srt', '按装', /SRT at line 1/],
  ['vtt', '按装', /header WEBVTT/],
  ['vtt', 'WEBVTT\n\n按装', /WebVTT at line 3/],
  ['ass', '按装', /no \[Events\]/],
  ['ass', '[Events]\nDialogue: 0,按装', /10 fields/],
  ['markdown', '>'.repeat(1e5), /nesting depth/],
  ['markdown', '*按'.repeat(1e5), /delimiters/],
])('rejects invalid %s (case %#)', async (format, source, message) => {
  await expect(checker.check(source, { format })).rejects.toMatchObject({
    code: 'input',
    message: expect.stringMatching(message),
  });
});

it('gives concurrent checks, which share batches, the findings of separate ones', async () => {
  const texts = createUncachedText(40, MISSPELT_SENTENCE).split('\n');
  const concurrent = await Promise.all([...texts, texts[0]].map((text) => modelChecker.check(text)));
  expect(concurrent.map((findings) => findings.find(({ text }) => text === '己')?.start)).toEqual(
    [...texts, texts[0]].map((text) => text.indexOf('己')),
  );
});
