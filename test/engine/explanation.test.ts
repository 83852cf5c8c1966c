import { expect, it } from 'vitest';
import { formatExplanation } from '../../src/components/popup/explanations.ts';
import { explainGrammar, explainShape } from '../../src/engine/document/explanation.ts';
import { createChecker } from '../../src/entries/node.ts';
import { compareSounds } from '../../src/text/pronounce.ts';

it.each([
  ['晴', '睛', '日', '目'],
  ['度', '渡', '', '氵'],
  ['洲', '州', '氵', ''],
  ['拔', '拨', '犮', '发'],
  ['說', '悅', '言', '忄'],
  ['己', '已', '', ''],
])('finds the part in which %s and %s differ', async (typed, intended, typedPart, intendedPart) =>
  expect(await explainShape(typed, intended)).toEqual({ kind: 'similar-shape', typedPart, intendedPart }),
);

it.each([
  ['渡', 'dù', { kind: 'same-sound', pinyin: 'dù' }],
  ['按', 'ān', { kind: 'same-sound', pinyin: 'an' }],
  ['旅', 'lǜ', { kind: 'same-sound', pinyin: 'lü' }],
  ['行', 'háng', { kind: 'same-sound', pinyin: 'háng' }],
  ['男', 'lán', { kind: 'similar-sound', typedPinyin: 'nán', intendedPinyin: 'lán', accent: 'n/l' }],
  ['心', 'xīng', { kind: 'similar-sound', typedPinyin: 'xīn', intendedPinyin: 'xīng', accent: 'in/ing' }],
  ['知', 'zī', { kind: 'similar-sound', typedPinyin: 'zhī', intendedPinyin: 'zī', accent: 'z/zh' }],
  ['报', 'pào', { kind: 'similar-sound', typedPinyin: 'bào', intendedPinyin: 'pào' }],
])('compares %s with %s', async (typed, syllable, expected) =>
  expect(await compareSounds([typed], [syllable])).toStrictEqual(expected),
);

it('names a rule of grammar only within its group', () => {
  expect(explainGrammar('在', '再')).toEqual({ kind: 'grammar', character: '再' });
  expect(explainGrammar('在', '得')).toBeUndefined();
});

it.each([
  ['这家店的服务态渡很好。', ['两者都读 dù', '兩者都讀 dù', 'Both are read dù']],
  ['她有一双明亮的大眼晴。', ['部件应是“目”，不是“日”', '部件應是「目」，不是「日」', 'Written with 目, not 日']],
  ['她的頭發很長。', [/繁体/, /繁體/, /Traditional/].map((pattern) => expect.stringMatching(pattern))],
])('explains the finding in %s in each language', async (text, expected) => {
  const [{ suggestions }] = await (await createChecker({ model: 'lite' })).check(text);
  expect(['zh-Hans', 'zh-Hant', 'en'].map((lang) => formatExplanation(suggestions[0].explanation, lang))).toEqual(
    expected,
  );
});
