import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { splitIntoPassages } from '../../src/text/passages.ts';
import { getContext, getLineColumns } from '../../src/core/line-column.ts';
import { HIDDEN } from '../../src/core/placeholder.ts';
import { hideProtected } from '../../src/formats/protected.ts';
import { findChineseSentences } from '../../src/text/sentences.ts';
import { isHan, tokenize } from '../../src/text/tokens.ts';
import { splitIntoWindows } from '../../src/text/windows.ts';
import { edgeCaseText } from '../support/texts.ts';

const getSentences = (text) => [...findChineseSentences(text)].map((sentence) => sentence.text);
const createHanText = async (length) =>
  (
    await fc.sample(fc.integer({ min: 0x4e00, max: 0x5fff }).map(String.fromCharCode), {
      numRuns: length,
      unbiased: true,
    })
  ).join('');

describe('sentences', () => {
  it('end at closing marks and line ends, and keep their closing quotes', () => {
    expect(getSentences('他说：“好吗？”我走了。 再见\r\nHello. 好')).toEqual([
      '他说：“好吗？”',
      '我走了',
      '再见',
      'Hello. 好',
    ]);
  });

  it('leave out Japanese, but not Chinese that quotes one kana', () => {
    expect(getSentences('今日は天気がいいです。这家叫奈雪の茶的店在我们公司楼下开了三年')).toEqual([
      '这家叫奈雪の茶的店在我们公司楼下开了三年',
    ]);
  });

  it.each(['奈雪の茶己经关门了', '奈雪の茶己經關門了', '我己经看完ドラえもん了', '这个オタク很厉害'])(
    'include short Chinese with kana: %s',
    (text) => expect(getSentences(text)).toEqual([text]),
  );

  it.each(['東京の天気', '日本語の勉強', '新型コロナ対策', '彼は己经に報告しました', '「東京大学」に行きます'])(
    'exclude Japanese: %s',
    (text) => expect(getSentences(text)).toEqual([]),
  );

  it('include the Chinese clauses around a Japanese quotation', () => {
    expect(getSentences('他己经说了：「私は毎日学校に行って勉強します」')).toEqual(['他己经说了']);
  });

  it('start at their offsets', async () => {
    await fc.assert(
      fc.property(edgeCaseText, (text) =>
        [...findChineseSentences(text)].every((one) => text.startsWith(one.text, one.start)),
      ),
    );
  });
});

describe('protected text', () => {
  it.each([
    ['请看https://example.com/己经?q=态渡，谢谢', '请看，谢谢'],
    ['访问www.example.com就可以', '访问就可以'],
    ['写信给 张三@example.cn 吧', '写信给  吧'],
    ['变量`己经`和``a`己``', '变量和'],
    ['上\n```js\n己经\n```\n下', '上\n\n下'],
    ['[说明](文档/己经.md)和![图](图/己经.png "己经")', '[说明]和![图]'],
    ['[说明]: 文档/己经.md\n下', '[说明]: \n下'],
    ['请看https://example.com/docs他己经走了', '请看他己经走了'],
    ['请看https://example.com/docs/他己经回家了。', '请看他己经回家了。'],
    ['请看example.com/a.html?id=1他己经走了', '请看他己经走了'],
    ['见https://a.cn/x,他己经看了https://b.cn/己经', '见他己经看了'],
    ['|https://a.cn/x|他己经走了|', '||他己经走了|'],
    ['https://a.cn/wiki/按装说明。', '。'],
    ['https://a.cn/v2己经/按装-说明.html#己经 好', ' 好'],
    ['https://a.cn/wiki/苹果_(己经)', ''],
    ['<https://a.cn/v2己经>', '<>'],
    ['上\r\n~~~\r\n己经\r\n~~~\r\n下', '上\r\n\r\n下'],
    ['~~~sh\n己经\n~~~\n下', '\n下'],
    ['- ```sh\n  己经\n  ```\n下', '- \n下'],
    ['1. ```\n己经\n```\n下', '1. \n下'],
    ['1. 上\n\n    ```\n    己经\n\n    ```\n下', '1. 上\n\n    \n下'],
    ['> - ~~~\n>   己经\n>   ~~~\n下', '> - \n下'],
    ['- ```sh\n  己经\n\n中\n```\n己经\n```\n下', '- \n中\n\n下'],
    ['> ```sh\n> 己经\n\n下', '> \n下'],
    ['````md\n```\n己经\n```\n````\n下', '\n下'],
    ['```\n```js\n己经\n    ```\n己经\n```\n下', '\n下'],
    ['上\n```js\n己经', '上\n'],
    ['~~~好开心呀\n中\n~~~sh\n己经\n~~~\n下', '~~~好开心呀\n中\n\n下'],
    ['一个`符号不算代码', '一个`符号不算代码'],
  ])('in %j leaves %j', (text, expected) => {
    expect(hideProtected(text).replaceAll(HIDDEN, '')).toBe(expected);
  });

  it.each([
    '上\r\n~~~\r\n己经',
    '~~~好开心呀\n己经\n~~~\n己经',
    '~~~~~~~~\n己经\n~~~~~~~~\n己经',
    '上\n\n~~~\n\n己经\n\n~~~\n\n己经',
    '上\n~~~\n他己经走了。我也走了。\n~~~\n己经',
    '~~~hello\n己经',
    '```好无聊\n己经',
    '```\n己经',
  ])('excludes the decoration in %j', (text) => expect(hideProtected(text)).toBe(text));

  it.each(['~~~js\n', '> ~~~\n好\n', '- ```js\n a\n好\n', '`', '- ', 'a.cn/好', 'http://a.cn/x好'])(
    'is found in linear time in repetitions of %j',
    (unit) => {
      const text = `${unit.repeat(300_000 / unit.length)}a\``;
      const start = performance.now();
      expect(hideProtected(text)).toHaveLength(text.length);
      expect(performance.now() - start).toBeLessThan(10_000);
    },
  );

  it('keeps every offset', async () => {
    await fc.assert(fc.property(edgeCaseText, (text) => hideProtected(text).length === text.length));
  });
});

describe('tokens', () => {
  it('make one token of a word, a number or a run of dashes', () => {
    expect(tokenize('用iPhone 15拍——“2023年”').tokens).toEqual(['用', 'abc', '20', '拍', '-', '"', '2012', '年', '"']);
  });

  it('hold every Han character, at its own offset', async () => {
    await fc.assert(
      fc.property(edgeCaseText, (text) => {
        const { tokens, offsets } = tokenize(text);
        const han = tokens.flatMap((token, i) => (isHan(token) ? [[offsets[i], token]] : []));
        expect(han).toEqual([...text.matchAll(/\p{sc=Han}/gu)].map((match) => [match.index, match[0]]));
      }),
    );
  });
});

describe('a long sentence', () => {
  it('is read in windows that answer for each token once', async () => {
    await fc.assert(
      fc.property(fc.integer({ min: 1, max: 3000 }), (length) => {
        const all = splitIntoWindows(length);
        expect([...all.map(({ core }) => core.start), length]).toEqual([0, ...all.map(({ core }) => core.end)]);
        expect(Math.max(...all.map(({ start, end }) => end - start))).toBeLessThanOrEqual(126);
      }),
    );
  });

  it('is cached in passages whose cores make up the whole', async () => {
    for (const text of [await createHanText(20_000), '好'.repeat(5000), '短']) {
      const passages = splitIntoPassages({ start: 7, text });
      expect(passages.map((passage) => passage.text.slice(passage.core.start, passage.core.end)).join('')).toBe(text);
      expect(
        passages.every((passage) => text.startsWith(passage.text, passage.start - 7) && passage.text.length < 1100),
      ).toBe(true);
    }
  });

  it('keeps nearly all of its passages when a character is added', async () => {
    const text = await createHanText(20_000);
    const before = new Set(splitIntoPassages({ start: 0, text }).map((passage) => passage.text));
    const changed = splitIntoPassages({ start: 0, text: `好${text}` }).filter((passage) => !before.has(passage.text));
    expect(before.size).toBeGreaterThan(30);
    expect(changed.length).toBeLessThanOrEqual(2);
  });
});

describe('line and column positions', () => {
  const text = '一\r\n😀二\r三四';
  it('count lines by any line end, and columns in code points', () => {
    const spans = [0, 5, 8].map((start) => ({ start, end: start + 1 }));
    expect(getLineColumns(text, spans)).toEqual([
      { line: 1, column: 1 },
      { line: 2, column: 2 },
      { line: 3, column: 2 },
    ]);
  });

  it('give context from one line, in whole characters', () => {
    expect(getContext(text, { start: 5, end: 6 })).toEqual({ before: '😀', after: '' });
    expect(getContext('😀一二三四五六七八九十', { start: 11, end: 12 }).before).toBe('一二三四五六七八九');
  });
});
