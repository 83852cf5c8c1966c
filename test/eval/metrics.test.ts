import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { evaluate, dropParticleEdits } from '../../src/eval/metrics.ts';
import { computeTopThreeRate } from '../../src/eval/output.ts';

const createTrial = (source, target, output) => ({ source, target, output });

describe('a worked example', () => {
  const report = evaluate([
    createTrial('ax', 'ab', 'ab'), // corrected
    createTrial('ax', 'ab', 'ay'), // detected only
    createTrial('xx', 'ab', 'ax'), // half fixed
    createTrial('ax', 'ab', 'ax'), // missed
    createTrial('ab', 'ab', 'yb'), // false alarm
    createTrial('ab', 'ab', 'ab'),
    createTrial('ab', 'ab', 'ab'),
  ]);

  it('divides strict precision by every sentence changed', () => {
    expect(report.strict).toEqual({
      detection: { precision: 2 / 4, recall: 2 / 4, f1: 1 / 2 },
      correction: { precision: 1 / 4, recall: 1 / 4, f1: 1 / 4 },
    });
  });

  it('divides lenient precision by the correct sentences and the clean ones changed', () => {
    expect(report.lenient.correction).toEqual({ precision: 1 / 2, recall: 1 / 4, f1: 1 / 3 });
  });

  it('counts characters', () => {
    expect(report.character.correction).toEqual({ precision: 2 / 4, recall: 2 / 5, f1: 4 / 9 });
    expect(report.character.detection.precision).toBe(3 / 4);
  });

  it('gives false alarms and the error difference', () => {
    expect(report.falseAlarms).toBe(1 / 3);
    expect(report.errorDifference).toBeCloseTo((5 - 4) / 5);
  });
});

it('has no false-alarm rate without clean sentences, and no NaN without findings', () => {
  const { falseAlarms, strict } = evaluate([createTrial('x', 'a', 'x')]);
  expect([falseAlarms, strict.correction.f1]).toEqual([null, 0]);
});

it('scores each edit of an output of another length separately', () => {
  expect(evaluate([createTrial('axcd', 'abcd', 'abbcd')]).character.correction).toEqual({
    precision: 1 / 2,
    recall: 1,
    f1: 2 / 3,
  });
});

it('can drop edits of 的/地/得', () => {
  expect(dropParticleEdits(createTrial('跑的块', '跑的快', '跑得快')).output).toBe('跑的快');
});

it('drops edits of 的/地/得 from an output of another length', () => {
  expect(dropParticleEdits(createTrial('跑的很很快', '跑的很快', '跑得很快')).output).toBe('跑的很快');
});

describe('pairs of unequal length', () => {
  const report = evaluate([
    createTrial('他己经停机维了', '他已经停机维护了', '他已经停机维了'), // 1 of 2 edits
    createTrial('我的的书己丢', '我的书已丢', '我的书已丢'),
    createTrial('受享生活', '享受生活', '享受生活'),
    createTrial('看看书', '看看书', '看书'), // false alarm
  ]);

  it('are scored for each kind of edit', () => {
    expect(report.edits).toMatchObject({
      replace: { expected: 2, predicted: 2, precision: 1, recall: 1 },
      missing: { expected: 1, predicted: 0, recall: 0 },
      extra: { expected: 1, predicted: 2, precision: 1 / 2, recall: 1 },
      order: { expected: 1, predicted: 1, f1: 1 },
    });
  });

  it('count for the structural fix rate only if the output is the target', () => {
    expect(report).toMatchObject({ structuralSentences: 3, structuralFixRate: 2 / 3 });
    expect(evaluate([createTrial('己经', '已经', '已经')]).structuralFixRate).toBeNull();
  });

  it('count a transposition as two characters', () => {
    expect(report.character.correction.recall).toBe(5 / 6);
  });
});

it('gives a strict correction exactly when the output is the target', async () => {
  const text = fc.string({ unit: fc.constantFrom('的', '了', '我', '𠮷'), maxLength: 6 });
  await fc.assert(
    fc.property(text, text, text, fc.boolean(), (source, target, other, isCorrect) => {
      const output = isCorrect ? target : other;
      const { recall } = evaluate([createTrial(source, target, output)]).strict.correction;
      expect(recall).toBe(Number(source !== target && output === target));
    }),
    { numRuns: 2000 },
  );
});

it.each([
  ['停机维了', '停机维护了', 2, '维', ['维修', '维护'], 1],
  ['停机维了', '停机维护了', 2, '维', ['维修'], 0],
  ['我的的书', '我的书', 1, '的的', ['的'], 1],
  ['我的的的书', '我的的书', 2, '的的', ['的'], 1],
  ['很很建糠', '很健康', 2, '建糠', ['健糠'], 0],
  ['我的的书', '我的书', 3, '书', ['树'], null],
])('gives the top-three rate of %s → %s', (source, target, start, text, texts, expected) => {
  const finding = { start, end: start + text.length, text, suggestions: texts.map((text) => ({ text })) };
  expect(computeTopThreeRate([{ source, target, findings: [finding] }])).toBe(expected);
});
