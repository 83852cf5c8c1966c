import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { tables } from '../../models/prepare/tables.ts';
import { createProfile, recordAccepted, recordIgnored } from '../../src/core/api.ts';
import { createChecker } from '../../src/entries/node.ts';
import { createEngineCheck } from './fixed-scorer.ts';
import { formatFinding, MISSPELT_SENTENCE } from '../support/texts.ts';

/** A scorer that gives each of `edits`, [typed, intended, probability], wherever its character occurs. */
const createCheck = (...edits) =>
  createEngineCheck((ids) =>
    ids.flatMap((id, start) =>
      edits
        .filter(([typed]) => typed === tables.vocabulary.tokens[id])
        .map(([, intended, probability]) => ({
          kind: 'replace',
          start,
          end: start + 1,
          replacement: tables.vocabulary.getIds([intended]),
          probability,
        })),
    ),
  );
const toProfile = (...edits) => ({
  version: 1,
  edits: edits.map(([typed, intended, accepted, ignored = 0, accent]) => ({
    typed,
    intended,
    accepted,
    ignored,
    accent,
  })),
});

it('raises an accepted edit from under every threshold, past a likelier alternative, in both scripts', async () => {
  const check = await createCheck(['题', '提', 0.2], ['题', '体', 0.25]);
  const text = '他题出了意见。\n他題出了意見。';
  const profile = toProfile(['題', '提', 4]);
  expect(await check(text)).toEqual([]);
  expect((await check(text, { profile })).map(formatFinding)).toEqual(['1:题→提', '9:題→提']);
  expect(await check(text, { profile: createProfile() })).toEqual([]);
});

it('raises a whole accent, but not an edit of it that the writer ignores', async () => {
  const check = await createCheck(['男', '蓝', 0.55], ['心', '星', 0.55], ['女', '旅', 0.55]);
  const accepted = ['流牛', '老脑', '年连', '你里'].map(([typed, intended]) => [typed, intended, 1, 0, 'n/l']);
  const profile = toProfile(...accepted, ['女', '旅', 0, 1, 'n/l']);
  expect((await check('男色的心球上有女客。', { profile })).map(formatFinding)).toEqual(['0:男→蓝']);
});

it('keeps probabilities ordered, and never raises one to that of an unattended fix', () => {
  const count = fc.nat(9999);
  return fc.assert(
    fc.property(
      fc.double({ min: 0.02, max: 0.94, noNaN: true }),
      count,
      fc.nat(3),
      count,
      async (probability, accepted, ignored, otherAccepted) => {
        const check = await createCheck(['题', '提', probability], ['题', '体', 0.05]);
        const profile = toProfile(['题', '提', accepted, ignored], ['题', '体', otherAccepted % 3]);
        for (const { confidence, suggestions } of await check('他题出了意见。', { profile })) {
          const probabilities = [1, confidence, ...suggestions.map((suggestion) => suggestion.probability)];
          expect(probabilities).toEqual(probabilities.toSorted((a, b) => b - a));
          expect(suggestions[0].probability).toBeLessThan(0.95);
        }
      },
    ),
  );
});

it('hides a finding that the writer keeps ignoring, and shows it again once they accept it', async () => {
  const checker = await createChecker({ model: 'lite' });
  const [finding] = await checker.check(MISSPELT_SENTENCE);
  const repeat = (record, profile, count) =>
    Array(count)
      .fill(finding)
      .reduce((last, next) => record(last, next), profile);
  const ignored = repeat(recordIgnored, createProfile(), 20);
  expect(await checker.check(MISSPELT_SENTENCE, { profile: ignored })).toEqual([]);
  expect(await checker.check(MISSPELT_SENTENCE, { profile: repeat(recordAccepted, ignored, 20) })).toHaveLength(1);
  expect(await checker.check(MISSPELT_SENTENCE)).toEqual([finding]);
});
