import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { alignTexts } from '../../src/eval/alignment.ts';
import { applyReplacements } from '../../src/core/span.ts';

const formatEdits = (source, target) =>
  alignTexts(source, target).map(
    ({ kind, start, end, text }) => `${kind} ${start}:${source.slice(start, end)}→${text}`,
  );

it.each([
  ['他己经停机维了', '他已经停机维护了', ['replace 1:己→已', 'missing 6:→护']],
  ['𠮷的的书', '𠮷的书', ['extra 2:的→']],
  ['我们我们走', '我们走', ['extra 0:我们→']],
  ['我的的己丢', '我的已丢', ['extra 1:的→', 'replace 3:己→已']],
  ['己经经走', '已经走', ['replace 0:己→已', 'extra 1:经→']],
  ['受享生活', '享受生活', ['order 0:受享→享受']],
  ['他受享生', '他享受生活', ['order 1:受享→享受', 'missing 4:→活']],
  ['大家今天都来', '今天大家都来', ['order 0:大家今天→今天大家']],
  ['身体建糠', '身体健康', ['replace 2:建→健', 'replace 3:糠→康']],
  ['在在家看', '再在家看书', ['replace 0:在→再', 'missing 4:→书']],
  ['我的的系统停机维', '我的系统停机维护', ['extra 1:的→', 'missing 8:→护']],
])('aligns %s with %s', (source, target, expected) => expect(formatEdits(source, target)).toEqual(expected));

const anyText = fc.string({ unit: fc.constantFrom('的', '了', '我', '𠮷', '𠮶'), maxLength: 14, size: 'max' });

it('gives sorted edits that turn the source into the target', async () => {
  await fc.assert(
    fc.property(anyText, anyText, (source, target) => {
      const edits = alignTexts(source, target);
      expect(applyReplacements(source, edits)).toBe(target);
      expect(edits.filter(({ start }, index) => start < (edits[index - 1]?.end ?? 0))).toEqual([]);
    }),
    { numRuns: 3000 },
  );
});

it('gives one edit, at the leftmost index, for one missing or extra character', async () => {
  await fc.assert(
    fc.property(anyText, anyText, (before, after) => {
      const [short, long] = [before + after, `${before}的${after}`];
      const start = before.replace(/的+$/, '').length;
      expect(formatEdits(long, short)).toEqual([`extra ${start}:的→`]);
      expect(formatEdits(short, long)).toEqual([`missing ${start}:→的`]);
    }),
  );
});
