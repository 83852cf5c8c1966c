import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { diffSuggestion, diffText } from '../../src/core/text-diff.ts';
import { surrogateText } from '../support/texts.ts';

it.each([
  ['missing', '维', '维护', '<维[][护]>'],
  ['missing', '护', '维护', '<[][维]护>'],
  ['missing', '一不苟', '一丝不苟', '<一[][丝]不苟>'],
  ['extra', '的的', '的', '<的[的][]>'],
  ['extra', '我我们', '我们', '<我[我][]们>'],
  ['extra', '𠮷𠮶', '𠮶', '<[𠮷][]𠮶>'],
  ['order', '受享', '享受', '<[受享][享受]>'],
  ['order', '一不丝苟', '一丝不苟', '<一[不丝][丝不]苟>'],
  ['shape', '己', '已', '<[][已]>'],
  ['dictionary', '帐号', '账号', '<[][账号]>'],
])('isolates the change of a suggestion: %s, %s → %s', (reason, original, text, expected) => {
  const word = { before: '<', after: '>', pinyin: '' };
  const { prefix, removed, inserted, suffix } = diffSuggestion(original, { text, reason, word });
  expect(`${prefix}[${removed}][${inserted}]${suffix}`).toBe(expected);
});

it.each([
  ['维', '维护', { start: 1, removed: '', inserted: '护' }],
  ['的的', '的', { start: 1, removed: '的', inserted: '' }],
  ['受享', '享受', { start: 0, removed: '受享', inserted: '享受' }],
])('diffText finds the change from %s to %s', (before, after, expected) => {
  expect(diffText(before, after)).toEqual(expected);
});

it('diffText splits no surrogate pair', () => {
  fc.assert(
    fc.property(surrogateText, surrogateText, (before, after) => {
      const { start, removed, inserted } = diffText(before, after);
      expect(before.slice(0, start) + inserted + before.slice(start + removed.length)).toBe(after);
      expect([removed.isWellFormed(), inserted.isWellFormed()]).toEqual([true, true]);
    }),
  );
});
