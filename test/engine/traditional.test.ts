import { beforeAll, expect, it } from 'vitest';
import { createChecker } from '../../src/entries/node.ts';
import { applyFirstSuggestions } from '../../src/eval/output.ts';

let checker;
beforeAll(async () => (checker = await createChecker()));
const correctText = async (text) => applyFirstSuggestions(text, await checker.check(text));

it.each([
  ['這個問提很難解決。', '這個問題很難解決。'],
  ['她去理髮店把頭法剪短了。', '她去理髮店把頭髮剪短了。'],
  ['我早餐吃了一個免包，喝了一杯牛奶。', '我早餐吃了一個麵包，喝了一杯牛奶。'],
  ['國王和皇厚住在城堡裡。', '國王和皇后住在城堡裡。'],
  ['他看着窗外。請把書放在箱子理面。', '他看着窗外。請把書放在箱子裏面。'],
  ['他看著窗外。請把書放在箱子理面。', '他看著窗外。請把書放在箱子裡面。'],
  ['这个问提很难解决。這個問提很難解決。', '这个问题很难解决。這個問題很難解決。'],
])('suggests in the writer’s script and in context: %s', async (text, expected) =>
  expect(await correctText(text)).toBe(expected),
);

it.each([
  ['她的頭發很長。', '她的頭髮很長。'],
  ['我們以后再說。', '我們以後再說。'],
  ['我們髮現房間很干淨。', '我們發現房間很乾淨。'],
  ['這件事我們談過了。以后不要再提。', '這件事我們談過了。以後不要再提。'],
])('finds a wrong variant that vanishes in conversion: %s', async (text, expected) =>
  expect(await correctText(text)).toBe(expected),
);

it.each([
  '颱風過後，麵包店裡擠滿了人。',
  '臺灣的台北市有很多公園。',
  '皇后走了三公里。',
  '部長發言之後，會議就結束了。',
  '他看着屋裏的衞星電視。',
  '請透過網路下載這個軟體。',
  '以后再说吧。我們走。以后不要再提。',
  '我以后想去看看這个地方。',
])('leaves correct text in its script: %s', async (text) => expect(await correctText(text)).toBe(text));

it('accepts a regional standard form only in Traditional text, at every sensitivity', async () => {
  const sensitive = await createChecker({ model: 'lite', sensitivity: 'high' });
  const listTexts = async (text) => (await sensitive.check(text)).map((finding) => finding.text);
  expect(await listTexts('我們下個月去海邊渡假。系統已經佈署完成。')).toEqual([]);
  expect(await listTexts('我们下个月去海边渡假。系统已经布署完成。')).toEqual(['渡', '布']);
  expect(await listTexts('這裡的氣侯很溫和。')).toEqual(['侯']);
});
