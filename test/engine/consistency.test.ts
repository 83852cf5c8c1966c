import * as fc from 'fast-check';
import { beforeAll, expect, it } from 'vitest';
import { groupHomophones } from '../../src/engine/document/consistency/homophones.ts';
import { createChecker } from '../../src/entries/node.ts';

// Held open, so that the model loads once.
beforeAll(() => createChecker({ model: 'lite' }));
async function findInconsistencies(text, options) {
  const findings = await (await createChecker({ model: 'lite', ...options })).check(text);
  return findings.filter(({ suggestions }) => suggestions[0].reason === 'consistency');
}
const formatWords = ({ text, suggestions: [{ text: fix, word }] }) =>
  [text, fix].map((middle) => word.before + middle + word.after).join('→');

const STORY = '张晓萌今年大学毕业。老师很喜欢张晓萌。昨天，张晓萌找到了工作。';

it('describes a name that is spelt another way once, below the probability of an unattended fix', async () => {
  const [finding, ...rest] = await findInconsistencies(`${STORY}\r\n😀大家都祝贺张小萌。`);
  expect(rest).toEqual([]);
  expect(finding).toMatchObject({ start: STORY.length + 10, end: STORY.length + 11, text: '小' });
  expect(finding.suggestions).toMatchObject([
    {
      text: '晓',
      word: { before: '张', after: '萌', pinyin: 'zhāng xiǎo méng' },
      explanation: { kind: 'usual-spelling', spelling: '张晓萌', count: 3 },
    },
  ]);
  expect(finding.suggestions[0].probability).toBeLessThan(0.95);
});

it.each([
  [`章晓萌来了。${STORY}`, '章晓萌→张晓萌'],
  [`${STORY}大家都祝贺张小蒙。`, '张小蒙→张晓萌'],
  ['陳曉嵐今年大學畢業。老師很喜歡陳曉嵐。大家都祝賀陳小嵐。', '陳小嵐→陳曉嵐'],
  ['李珺今年大学毕业。老师很喜欢李珺。大家都祝贺李骏。', '李骏→李珺'],
  ['我们采用了珀斯卡算法。据说，珀斯卡很快。我喜欢珀思卡。', '珀思卡→珀斯卡'],
  ['请输入帐号。忘记帐号怎么办？每人只有一个账号。', '账号→帐号'],
  ['请输入帐号。每人只有一个账号。', '帐号→账号'],
  ['請出示身分證明。他的身分很特別。她隱瞞了身份。', '身份→身分'],
])('finds the odd spelling in %s', async (text, expected) =>
  expect((await findInconsistencies(text)).map(formatWords)).toEqual([expected]),
);

it.each([
  `${STORY}张小萌是她的同学。大家也喜欢张小萌。`,
  `${STORY}张晓萌和张小萌是同学。`,
  `${STORY}她的妹妹张小萌还在读书。`,
  `${STORY}她原名张小萌。`,
  `${STORY}张晓燕是她的同学。`,
  `${STORY}張曉萌來了。`,
  '他来到苏州市。苏州市很大。我也住在苏州市。苏州是个好地方。',
  '这是公民的权利。权利受法律保护。政府不能滥用权力。',
  '这是一部分。他买下了全部份额。',
  '张晓萌来了，老师喜欢张晓萌，大家祝贺张小萌。',
])('finds no inconsistency in %s', async (text) => expect(await findInconsistencies(text)).toEqual([]));

it('gives way to the dictionary', async () => {
  expect(await findInconsistencies(`${STORY}大家都祝贺张小萌。`, { dictionary: ['张小萌'] })).toEqual([]);
  expect(await findInconsistencies(`${STORY}大家都祝贺张小萌。`, { dictionary: ['张晓萌→张筱萌'] })).toEqual([]);
});

it('groups windows as a direct comparison does', () => {
  const syllables = [0, 1, 1, 2, 2, 405];
  return fc.assert(
    fc.property(fc.uint16Array({ max: 5, maxLength: 80, size: 'max' }), fc.constantFrom(2, 3), (ids, length) => {
      const getWindow = (start) => [...ids.subarray(start, start + length)];
      const starts = [...ids.keys()].filter((start) => getWindow(start).filter(Boolean).length === length);
      const expected = [
        ...Map.groupBy(starts, (start) =>
          getWindow(start)
            .map((id) => syllables[id])
            .join(),
        ).values(),
      ].filter((group) => group.length >= 3 && new Set(group.map((start) => getWindow(start).join())).size > 1);
      expect(groupHomophones(ids, syllables, length, 3).sort((a, b) => a[0] - b[0])).toEqual(expected);
    }),
  );
});
