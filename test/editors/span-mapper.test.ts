import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { mergeLines } from '../../src/app/dictionary/merge.ts';
import { createExactSpanMapper, inferSpanMapper } from '../../src/editors/span-mapper.ts';
import { overlay } from '../../src/core/span.ts';

const createSpans = (...starts) => starts.map((start) => ({ start, end: start + 1 }));

it('moves the spans after an edit, and drops one that it replaced', () => {
  expect(inferSpanMapper('甲乙丙丁', '甲一二丙丁', 3)(createSpans(0, 1, 3))).toEqual(createSpans(0, 4));
});

it('uses the caret to identify which of two equal characters was typed', () => {
  expect(inferSpanMapper('好', '好好', 1)(createSpans(0))).toEqual(createSpans(1));
  expect(inferSpanMapper('好', '好好', 2)(createSpans(0))).toEqual(createSpans(0));
});

it('keeps a span between two changes that were made at once', () => {
  expect(inferSpanMapper('甲一二三四乙五六七八丙', '子丑一二三四乙五六七八寅', 0)(createSpans(0, 5, 10))).toEqual(
    createSpans(6),
  );
});

it('keeps spans sorted, disjoint and on their own characters, whatever the change', () => {
  const text = fc.string({ unit: fc.constantFrom(...'甲乙丙'), maxLength: 40, size: 'max' });
  fc.assert(
    fc.property(text, text, fc.nat(40), (before, after, caret) => {
      const spans = before.split('').map((character, start) => ({ start, end: start + 1, character }));
      const moved = inferSpanMapper(before, after, Math.min(caret, after.length))(spans);
      return moved.every(({ start, character }, i) => after[start] === character && start >= (moved[i - 1]?.end ?? 0));
    }),
    { numRuns: 1000 },
  );
});

it('maps spans through an edit of a long, repetitive text as the exact mapper does', async () => {
  const before = '甲乙丙丁'.repeat(1500);
  const spans = createSpans(...Array.from({ length: 600 }, (_, index) => index * 10));
  await fc.assert(
    fc.property(fc.nat(before.length), fc.constantFrom('甲', '甲乙丙丁', '甲乙丙丁'.repeat(300)), (start, text) => {
      const after = before.slice(0, start) + text + before.slice(start);
      const mapExactly = createExactSpanMapper([{ start, end: start, text }]);
      expect(inferSpanMapper(before, after, start + text.length)(spans)).toEqual(mapExactly(spans));
    }),
    { numRuns: 50 },
  );
});

it('overlays one list of spans on another', () => {
  expect(overlay(createSpans(0, 2, 5), [{ start: 1, end: 3 }])).toEqual([
    ...createSpans(0),
    { start: 1, end: 3 },
    ...createSpans(5),
  ]);
});

it('merges two edits of a dictionary', () => {
  expect(mergeLines('甲\n乙\n丙', '甲\n乙\n丁', '乙\n丙\n戊')).toBe('乙\n丁\n戊');
});
