import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { tables } from '../../models/prepare/tables.ts';
import { applyReplacements } from '../../src/core/span.ts';
import { describeCorrections } from '../../src/engine/candidate-finding.ts';
import { normalizeText } from '../../src/text/script.ts';
import { formatFinding } from '../support/texts.ts';

/** Each edit is [kind, start, end, replacement]. */
async function describeEdits(text, ...edits) {
  const { vocabulary } = tables;
  const normalized = await normalizeText(text, vocabulary);
  const corrections = edits.map(([kind, start, end, characters]) => ({
    alternatives: [{ kind, start, end, replacement: vocabulary.getIds([...characters]), probability: 0.9 }],
    confidence: 0.9,
  }));
  return describeCorrections(corrections, normalized, vocabulary.getIds(normalized.simplified), tables);
}

it.each([
  ['明天维，请下线', ['insert', 3, 3, '护'], '2:维→维护', 'missing'],
  ['我们经到了', ['insert', 2, 2, '已'], '2:经→已经', 'missing'],
  ['我的的书', ['delete', 2, 3, ''], '1:的的→的', 'extra'],
  ['他已经已经走了', ['delete', 3, 5, ''], '1:已经已经→已经', 'extra'],
  ['这个问了题', ['delete', 3, 4, ''], '2:问了题→问题', 'extra'],
  ['abc 的很好', ['delete', 1, 2, ''], '4:的很→很', 'extra'],
  ['這個題問', ['swap', 2, 4, '问题'], '2:題問→問題', 'order'],
])('anchors an edit of %s', async (text, edit, expected, reason) => {
  const [finding] = await describeEdits(text, edit);
  expect([formatFinding(finding), finding.suggestions[0].reason]).toEqual([expected, reason]);
});

it('drops an edit that has no Han neighbour to anchor it', async () => {
  expect(await describeEdits('好，的，好', ['delete', 2, 3, ''])).toEqual([]);
});

it('gives findings that never overlap, and that make exactly their edits', () => {
  const text = '我们已经认真讨论了这个问题的的解决办法';
  const anyEdit = fc.constantFrom(['insert', 0, '经'], ['delete', 1, ''], ['replace', 1, '鱼'], undefined);
  return fc.assert(
    fc.property(fc.array(anyEdit, { minLength: 8, maxLength: 8 }), async (choices) => {
      const edits = choices.flatMap((edit, i) => (edit ? [[edit[0], 2 * i + 1, 2 * i + 1 + edit[1], edit[2]]] : []));
      const findings = await describeEdits(text, ...edits);
      findings.slice(1).forEach(({ start }, i) => expect(start).toBeGreaterThanOrEqual(findings[i].end));
      expect(findings.every((finding) => finding.text && finding.suggestions[0].text)).toBe(true);
      expect(
        applyReplacements(
          text,
          findings.map((finding) => ({ ...finding, text: finding.suggestions[0].text })),
        ),
      ).toBe(
        applyReplacements(
          text,
          edits.map(([, start, end, characters]) => ({ start, end, text: characters })),
        ),
      );
    }),
  );
});
