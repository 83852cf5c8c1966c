import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { createProfile, recordIgnored } from '../../src/core/api.ts';
import { findPunctuationErrors } from '../../src/engine/document/punctuation/index.ts';
import { createChecker } from '../../src/entries/node.ts';
import { applyFirstSuggestions } from '../../src/eval/output.ts';
import { formatFinding, MISSPELT_SENTENCE } from '../support/texts.ts';

it.each([
  ['你好,世界.', '你好，世界。', 'half-width-mark'],
  ['你来吗? 我等你!\r\n注意:别迟到', '你来吗？我等你！\r\n注意：别迟到', 'half-width-mark'],
  ['这是样品(非卖品)。', '这是样品（非卖品）。', 'half-width-mark'],
  ['好的，，我来。。', '好的，我来。', 'repeated-mark'],
  ['我到了，。你呢？。', '我到了。你呢？', 'repeated-mark'],
  ['他说（其实没说。', '他说其实没说。', 'unpaired-mark'],
  ['我读了红楼梦》。', '我读了红楼梦。', 'unpaired-mark'],
  ['他說：「𠮷田來了。\n', '他說：𠮷田來了。\n', 'unpaired-mark'],
  ['这叫”闭环“，那叫”抓手“。', '这叫“闭环”，那叫“抓手”。', 'mismatched-mark'],
  ['这叫“闭环"（术语)。', '这叫“闭环”（术语）。', 'mismatched-mark'],
])('corrects %j', (text, expected, kind) => {
  const findings = findPunctuationErrors(text);
  expect(applyFirstSuggestions(text, findings)).toBe(expected);
  expect(new Set(findings.map(({ suggestions }) => suggestions[0].explanation.kind))).toEqual(new Set([kind]));
});

it.each([
  '太好了！！真的吗？！好吧。。。嗯，，，',
  '太好了!!等等...',
  '好的:) 谢谢：）难过:( 哈哈(^_^)/ 躺平_(:з」∠)_ 嗯(。・ω・。)。',
  '1) 准备\n2）出发；a）左转；\n一）总则。',
  '一.概述\n十二.附则',
  '“第一段没有后引号。\n\n“第二段也没有。\n“第三段才结束。”',
  '他说：“这一行被\n折断了。”又说“这一行\n也是”（括号\n同样）。',
  '版本3.14，共1,000元，12:30开始，比分三:二，见报告.docx和约翰.史密斯。',
  '区间[0,1)和（0,1]，函数f(x, y)，15.6”屏幕，it’s好，设置-》通用。',
  '逗号“，”和句号“。”不能连用。',
  '他说：“我还没有写完',
])('leaves %j alone', (text) => expect(findPunctuationErrors(text).map(formatFinding)).toEqual([]));

it('gives sorted, disjoint findings whose fixes keep every word, and none is safe unless unambiguous', async () => {
  let findingCount = 0;
  const unit = fc.constantFrom(...'你好𠮷a1 \n，。,.?！：“”"（）()《》', '世界', '我们');
  const removeMarks = (text) => text.replace(/[\p{P} ]/gu, '');
  await fc.assert(
    fc.property(fc.string({ unit, maxLength: 40, size: 'max' }), (text) => {
      const findings = findPunctuationErrors(text);
      findingCount += findings.length;
      findings.forEach(({ start, end, text: typed, suggestions }, i) => {
        expect(start).toBeGreaterThanOrEqual(findings[i - 1]?.end ?? 0);
        expect(typed).toBe(text.slice(start, end));
        expect(suggestions.every((other) => other.text && other.text !== typed && other.text.isWellFormed())).toBe(
          true,
        );
        if (suggestions.length > 1 || suggestions[0].explanation.kind === 'unpaired-mark') {
          expect(suggestions[0].probability).toBeLessThan(0.95);
        }
      });
      expect(removeMarks(applyFirstSuggestions(text, findings))).toBe(removeMarks(text));
    }),
    { numRuns: 1000 },
  );
  expect(findingCount).toBeGreaterThan(200);
});

it.each(['“', '”好', '（好\n', '“好\n', '好,', '好，。', '好(', ' ', '”好“'])(
  'takes linear time on %j repeated',
  (piece) => {
    const start = process.cpuUsage();
    findPunctuationErrors(`${piece.repeat(100_000)}。`);
    expect(process.cpuUsage(start).user / 1e6).toBeLessThan(5);
  },
);

it('is opt-in, and respects code, the dictionary and the profile', async () => {
  const checker = await createChecker({ model: 'lite', dictionary: ['雅虎!奇摩'] });
  const text = `你好,雅虎!奇摩。\`你好,世界\`\n${MISSPELT_SENTENCE}`;
  const rules = ['punctuation'];
  expect((await checker.check(text)).map(formatFinding)).toEqual(['18:己→已']);
  const findings = await checker.check(text, { rules });
  expect(findings.map(formatFinding)).toEqual(['2:,→，', '18:己→已']);
  expect(findings[0].suggestions[0].reason).toBe('punctuation');

  const ignore = (count) =>
    Array(count)
      .fill(findings[0])
      .reduce((last, next) => recordIgnored(last, next), createProfile());
  expect(await checker.check(text, { rules, profile: ignore(2) })).toHaveLength(2);
  expect(await checker.check(text, { rules, profile: ignore(3) })).toHaveLength(1);
});
