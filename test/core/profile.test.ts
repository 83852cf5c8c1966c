import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import {
  createProfile,
  listUsualAccents,
  listUsualErrors,
  parseProfile,
  recordAccepted,
  recordIgnored,
} from '../../src/core/api.ts';

const createFinding = (text, suggestion, fields = {}) => ({
  text,
  suggestions: [{ text: suggestion, reason: 'sound', ...fields }],
});
const acceptAll = (...findings) => findings.reduce((profile, next) => recordAccepted(profile, next), createProfile());

it('counts only the characters that change, and leaves its argument unchanged', () => {
  const profile = acceptAll(createFinding('问了题', '问题'), createFinding('维', '维护'));
  const before = structuredClone(profile);
  expect(recordIgnored(profile, createFinding('好了', '好')).edits).toEqual([
    { typed: '', intended: '护', accepted: 1, ignored: 0 },
    { typed: '了', intended: '', accepted: 1, ignored: 1 },
  ]);
  expect(profile).toEqual(before);
});

it('stores neither a dictionary entry nor a long edit', () => {
  const findings = [createFinding('帐号', '账号', { reason: 'dictionary' }), createFinding('一二三四五', '六')];
  expect(acceptAll(...findings)).toEqual(createProfile());
});

it('lists the usual errors and accents', () => {
  const explanation = { kind: 'similar-sound', accent: 'n/l' };
  const [first, second] = [createFinding('男', '蓝', { explanation }), createFinding('流', '牛', { explanation })];
  const profile = recordIgnored(acceptAll(first, second, second), createFinding('的', '地'));
  expect(listUsualErrors(profile).map(({ typed }) => typed)).toEqual(['流', '男']);
  expect(listUsualAccents(profile)).toEqual([{ accent: 'n/l', editCount: 2 }]);
  expect(listUsualAccents(acceptAll(second, second))).toEqual([]);
});

it('evicts the least recently decided edit beyond 500', () => {
  const findings = Array.from({ length: 501 }, (_, i) => createFinding(String.fromCharCode(0x6000 + i), '一'));
  const { edits } = acceptAll(...findings.toSpliced(500, 0, findings[0]));
  expect(edits.map(({ typed }) => typed)).toEqual(
    [...findings.slice(2, 500), findings[0], findings[500]].map(({ text }) => text),
  );
});

it('survives JSON and validation after any decisions', () => {
  const text = fc.string({ unit: fc.constantFrom('的', '地', '𠮷', '，'), minLength: 1, maxLength: 6 });
  const decision = fc.tuple(fc.constantFrom(recordAccepted, recordIgnored), text, text);
  return fc.assert(
    fc.property(fc.array(decision), (decisions) => {
      const profile = decisions.reduce(
        (last, [record, ...sides]) => record(last, createFinding(...sides)),
        createProfile(),
      );
      expect(parseProfile(JSON.parse(JSON.stringify(profile)))).toStrictEqual(profile);
    }),
  );
});

const EDIT = { typed: '的', intended: '地', accepted: 1, ignored: 0 };
it.each([
  [null, 'version'],
  [{ version: 2, edits: [] }, 'version'],
  [{ version: 1 }, 'edits'],
  [{ version: 1, edits: Array(501).fill(EDIT) }, 'edits'],
  [{ version: 1, edits: [EDIT, null] }, 'edits[1]'],
  [{ version: 1, edits: [{ ...EDIT, typed: '这是一个句子' }] }, 'typed'],
  [{ version: 1, edits: [{ ...EDIT, ignored: -1 }] }, 'ignored'],
  [{ version: 1, edits: [{ ...EDIT, accent: 'b/p' }] }, 'accent'],
])('rejects invalid profile %#', (value, field) => {
  expect(() => parseProfile(value)).toThrow(
    expect.objectContaining({ code: 'option', message: expect.stringContaining(field) }),
  );
});
