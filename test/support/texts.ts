import * as fc from 'fast-check';

/** An error that every model finds, at offset 1. */
export const MISSPELT_SENTENCE = '他己经把报告交给经理了。';
export const CORRECT_SENTENCE = '他已经把报告交给经理了。';

/** Long enough that its encoding can be detected from its bytes. */
export const ARTICLE = `今天上午，我们在会议室里讨论了明年的工作计划，大家都提出了很好的意见。\n${MISSPELT_SENTENCE}\n`;
export const TRADITIONAL_ARTICLE =
  '今天上午，我們在會議室裡討論了明年的工作計畫，大家都提出了很好的意見。\n他己經把報告交給經理了。\n';

const PIECES = [
  '他己经',
  '服务态渡',
  '很好',
  '頭髮',
  '的',
  '，',
  '。',
  '？',
  '“',
  ' ',
  '\n',
  '\r\n',
  '\t',
  '😀',
  '👩‍👩‍👧',
  '𠮷',
  'é',
  'e\u0301',
  'iPhone',
  '２０',
  '3.14',
  '\uD800',
  '\uDC00',
  '\uFEFF',
  '`',
  'http://a.cn/',
  '@',
  'の',
];

/** Chinese mixed with characters that are edge cases for offsets. */
export const edgeCaseText = fc
  .array(fc.constantFrom(...PIECES), { maxLength: 30, size: 'max' })
  .map((pieces) => pieces.join(''));

/** A finding as `start:text→first suggestion`. */
export const formatFinding = ({ start, text, suggestions }) => `${start}:${text}→${suggestions[0].text}`;

/** `count` sentences that differ, so that none is a cache hit. */
export const createNumberedText = (count, sentence) =>
  Array.from({ length: count }, (_, i) => `第${i + 1}条：${sentence}`).join('\n');

// 𠮷 and 𠮟 share a high surrogate; 𠮷 and 🎷 share a low one.
export const surrogateText = fc.string({ unit: fc.constantFrom('的', '好', '\n', '𠮷', '𠮟', '🎷'), maxLength: 6 });

/** The same with Han numerals, because the tokenizer maps most Arabic numbers to one token. */
export const createUncachedText = (count, sentence) =>
  createNumberedText(count, sentence).replace(/\d/g, (digit) => '零一二三四五六七八九'[digit]);
