import { cpSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { ModelDirectory } from '../../src/assets/model-directory.ts';
import { loadModel } from '../../src/engine/model.ts';
import { createChecker } from '../../src/entries/node.ts';
import { applyFirstSuggestions } from '../../src/eval/output.ts';
import { nodePlatform } from '../../src/inference/node-platform.ts';
import { Phrases } from '../../src/scorers/lexicon/phrases.ts';
import { createDirectory } from '../support/directories.ts';
import {
  ARTICLE,
  edgeCaseText,
  formatFinding,
  createNumberedText,
  CORRECT_SENTENCE,
  MISSPELT_SENTENCE,
} from '../support/texts.ts';

/** Checkers on one directory share a cache, so a comparison of scores needs a copy. */
function copyModel(name) {
  const directory = createDirectory();
  cpSync('public/models', directory, { recursive: true });
  return join(directory, name);
}

describe.each(['standard', 'lite'])('the %s model', (model) => {
  let checker;
  beforeAll(async () => (checker = await createChecker({ model })));
  afterAll(() => checker.dispose());
  const listFindings = async (text, options) => (await checker.check(text, options)).map(formatFinding);

  it('describes an error in full', async () => {
    const [finding] = await checker.check(MISSPELT_SENTENCE);
    expect(finding).toEqual({
      start: 1,
      end: 2,
      text: '己',
      confidence: expect.any(Number),
      suggestions: expect.any(Array),
    });
    expect(finding.suggestions[0]).toMatchObject({
      text: '已',
      reason: 'shape',
      word: { before: '', after: '经', pinyin: 'yǐ jīng' },
    });
  });

  it.each([
    '',
    ' \r\n',
    '\uD800',
    'English only',
    CORRECT_SENTENCE,
    '`己经`',
    'https://example.com/他己经',
    '他己经@example.com',
    '彼は己经に報告しました。',
  ])('finds nothing in %j', async (text) => expect(await listFindings(text)).toEqual([]));

  it.each(['😀👩‍👩‍👧 ', '𠮷田说：', 'iPhone 15，', '第一行\r\n第二行\r\n', '\uDC00', '“Hi”　'])(
    'keeps offsets right after %j',
    async (before) => {
      expect(await listFindings(before + MISSPELT_SENTENCE)).toEqual([`${before.length + 1}:己→已`]);
    },
  );

  it('keeps its contract on any text', async () => {
    let findings = 0;
    await fc.assert(
      fc.property(edgeCaseText, async (text) => {
        let previousEnd = 0;
        for (const { start, end, text: wrong, confidence, suggestions } of await checker.check(text)) {
          findings++;
          expect(start).toBeGreaterThanOrEqual(previousEnd);
          previousEnd = end;
          expect(wrong).toBe(text.slice(start, end));
          expect(wrong).toMatch(/^\p{sc=Han}+$/u);
          const probabilities = suggestions.map(({ probability }) => probability);
          expect([1, confidence, ...probabilities]).toEqual([1, confidence, ...probabilities].sort((a, b) => b - a));
          expect(suggestions.map((suggestion) => suggestion.text)).not.toContain(wrong);
        }
      }),
      { numRuns: model === 'lite' ? 300 : 25 },
    );
    expect(findings).toBeGreaterThan(5);
  });

  it.each([
    ['政府将进一步加强基础设建设。', '政府将进一步加强基础设施建设。', 'missing'],
    ['这是我们公司的的新产品。', '这是我们公司的新产品。', 'extra'],
    ['我们已经已经完成了全部工作。', '我们已经完成了全部工作。', 'extra'],
    ['请大家注意通交安全。', '请大家注意交通安全。', 'order'],
    ['政府將進一步加強基礎設建設。', '政府將進一步加強基礎設施建設。', 'missing'],
    ['這是我們學校的的圖書館。', '這是我們學校的圖書館。', 'extra'],
    ['我們要促進經濟展發。', '我們要促進經濟發展。', 'order'],
  ])('corrects the length or the order of %s', async (text, expected, reason) => {
    const findings = await checker.check(text);
    expect(applyFirstSuggestions(text, findings)).toBe(expected);
    expect(findings.map(({ suggestions }) => suggestions[0].reason)).toEqual([reason]);
  });

  it.each(['你过来看看这个。', '孩子们高高兴兴地回家了。', '这件事我们研究研究再说。', '他说：“我我不知道。”'])(
    'leaves the repetition in %s alone',
    async (text) => expect(await listFindings(text)).toEqual([]),
  );

  it('finds nothing in a correct sentence while it is being typed', async () => {
    const sentence = '政府将进一步加强对环境保护的监督';
    expect(await listFindings([...sentence].map((_, index) => sentence.slice(0, index + 1)).join('\n'))).toEqual([]);
  });

  it('gives a sentence the same scores without its full stop, and among others', async () => {
    const sentence = '这家店的服务态渡很好';
    const [alone] = await checker.check(sentence);
    const other = await createChecker({ model: copyModel(model) });
    const [, among] = await other.check(`${MISSPELT_SENTENCE}${sentence}。我们下次再来。`);
    other.dispose();
    expect(among).toEqual({
      ...alone,
      start: alone.start + MISSPELT_SENTENCE.length,
      end: alone.end + MISSPELT_SENTENCE.length,
    });
  });

  it('scores a sentence exactly alike in any batch', async () => {
    const directory = await ModelDirectory.open(
      new URL(`../../public/models/${model}/`, import.meta.url),
      nodePlatform,
    );
    const { score, tables } = await loadModel({ directory, platform: nodePlatform }, 'wasm').complete;
    const sentences = ARTICLE.split(/(?<=[，。])/)
      .concat(ARTICLE, MISSPELT_SENTENCE.repeat(7))
      .map((text) => tables.vocabulary.getIds([...text]));
    const scoreAll = (batch) => score(batch, async () => {});
    const alone = await Promise.all(sentences.map(async (ids) => (await scoreAll([ids]))[0]));
    expect(alone.flat().length).toBeGreaterThan(10);
    await fc.assert(
      fc.property(fc.shuffledSubarray([...sentences.keys()], { minLength: 2 }), async (indices) => {
        expect(await scoreAll(indices.map((i) => sentences[i]))).toEqual(indices.map((i) => alone[i]));
      }),
      { numRuns: 6 },
    );
  });

  it('scores only the sentence that was edited', async () => {
    await checker.check('第一句在这里。第二句在这里。第三句在这里。');
    // The rules run once for each sentence that is scored.
    const findNearMatches = vi.spyOn(Phrases.prototype, 'findNearMatches');
    await checker.check('第一句在这里。第二句在那里。第三句在这里。');
    expect(findNearMatches).toHaveBeenCalledOnce();
    findNearMatches.mockRestore();
  });

  it('finds errors all through a sentence of many windows', async () => {
    const text = `${'我们今天下午去公园散步，'.repeat(10)}${MISSPELT_SENTENCE.slice(0, -1)}，`.repeat(9);
    expect(await listFindings(text)).toEqual([...text.matchAll(/己/g)].map(({ index }) => `${index}:己→已`));
  });

  it('is not affected by what a caller does to its findings', async () => {
    (await checker.check(MISSPELT_SENTENCE))[0].suggestions[0].text = 'x';
    expect(await listFindings(MISSPELT_SENTENCE)).toEqual(['1:己→已']);
  });

  it('starts from the focus, reports as it goes, and stops when aborted', async () => {
    const text = createNumberedText(60_000, MISSPELT_SENTENCE).replace(/\d/g, (digit) => '零一二三四五六七八九'[digit]);
    const controller = new AbortController();
    const partials = [];
    const onPartial = (partial) => partial.findings.length > 0 && controller.abort(partials.push(partial));
    await expect(checker.check(text, { signal: controller.signal, focus: text.length, onPartial })).rejects.toBe(1);
    expect(partials[0].done).toBeLessThan(0.5);
    expect(partials[0].findings[0].start).toBeGreaterThan(text.length / 2);
  });

  it('refuses text past the limit, and anything that is not text', async () => {
    await expect(checker.check('好'.repeat(5_000_001))).rejects.toThrow('5,000,000');
    await expect(checker.check(undefined)).rejects.toMatchObject({ code: 'input' });
  });
});

describe('a checker', () => {
  it('takes a million characters with no punctuation', async () => {
    const checker = await createChecker({ model: 'lite' });
    const half = '我们今天下午去公园散步'.repeat(45_500);
    expect((await checker.check(half + MISSPELT_SENTENCE.slice(0, -1) + half)).map(formatFinding)).toContain(
      `${half.length + 1}:己→已`,
    );
  });

  it('finds more as the sensitivity rises', async () => {
    const text =
      '我们明天在讨论。她高兴的跳了起来。这是他的权力。他们正在做出决定。我想信你。他做的很好。请你在说一遍。即然来了就坐坐。他带着眼睛。';
    const [low, normal, high] = await Promise.all(
      ['low', 'normal', 'high'].map(async (sensitivity) =>
        (await (await createChecker({ model: 'lite', sensitivity })).check(text)).map(formatFinding),
      ),
    );
    expect(normal).toEqual(expect.arrayContaining(low));
    expect(high).toEqual(expect.arrayContaining(normal));
    expect(high.length).toBeGreaterThan(low.length);
  });

  it('corrects a word of two wrong characters in one finding, in either script', async () => {
    const checker = await createChecker({ sensitivity: 'high' });
    const [finding, ...rest] = await checker.check('他的身体非常建糠。');
    expect([formatFinding(finding), finding.suggestions.length, rest]).toEqual(['6:建糠→健康', 1, []]);
    expect(finding.suggestions[0].word).toEqual({ before: '', after: '', pinyin: 'jiàn kāng' });
    expect((await checker.check('這件事需要大家共同怒立。')).map(formatFinding)).toEqual(['9:怒立→努力']);
  });

  it('corrects a character that neither sounds nor looks like the right one, and lowers its confidence when it repeats', async () => {
    const checker = await createChecker({ sensitivity: 'high' });
    const sentence = '他每天早上都骑自行蜡去学校上课。';
    const [once] = await checker.check(sentence);
    expect([formatFinding(once), once.suggestions[0].reason]).toEqual(['9:蜡→车', 'usage']);
    const [repeated] = await checker.check(`${sentence}我想买一辆新的自行蜡。请把自行蜡停在门口。`);
    expect(repeated.confidence).toBeLessThan(once.confidence);
  });

  it('leaves an accepted variant alone', async () => {
    const checker = await createChecker();
    const findings = await checker.check(`请输入你的帐号和密码。你可以想像一下。${MISSPELT_SENTENCE}`);
    expect(findings.map(({ text }) => text)).toEqual(['己']);
  });

  it('lowers its confidence in a spelling that the document repeats', async () => {
    const checker = await createChecker({ model: 'lite' });
    const [once] = await checker.check(MISSPELT_SENTENCE);
    const [repeated] = await checker.check(`${MISSPELT_SENTENCE}我己经吃过饭了。天己经黑了。`);
    expect(repeated.confidence).toBeLessThan(once.confidence);
  });

  it.each([
    [{ sensitivity: 'max' }, /"sensitivity" cannot be "max".*normal, low, high/],
    [{ backend: 'cuda' }, /"backend".*auto, webgpu, wasm/],
    [{ download: true }, /"download".*auto, ask/],
    [{ model: 'huge' }, /"model".*standard, lite/],
    [{ dictionary: [1] }, /"dictionary".*list of strings/],
    [{ sensitivty: 'low' }, /no option "sensitivty"/],
  ])('names the wrong option in %j', (options, message) => expect(createChecker(options)).rejects.toThrow(message));

  it('fails alone if its onProgress throws', async () => {
    const model = copyModel('lite');
    const onProgress = () => {
      throw new Error('listener failed');
    };
    const [first, second] = await Promise.allSettled([createChecker({ model, onProgress }), createChecker({ model })]);
    expect(first.reason.message).toContain('listener failed');
    expect(await second.value.check(MISSPELT_SENTENCE)).toHaveLength(1);
  });

  it('fails once disposed, and leaves others on the same model working', async () => {
    // A copy, because other tests' checkers keep the shipped model loaded.
    const model = copyModel('lite');
    const [first, second] = await Promise.all([createChecker({ model }), createChecker({ model })]);
    first.dispose();
    await expect(first.check(MISSPELT_SENTENCE)).rejects.toThrow('disposed');
    expect(await second.check(MISSPELT_SENTENCE)).toHaveLength(1);
  });
});
