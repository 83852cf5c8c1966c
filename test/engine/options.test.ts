import { expect, it } from 'vitest';
import { createChecker } from '../../src/entries/node.ts';
import { MISSPELT_SENTENCE } from '../support/texts.ts';

it('treats null options as omitted', async () => {
  const checker = await createChecker(null);
  for (const options of [null, { signal: null, focus: null, onPartial: null, rules: null, profile: null }]) {
    expect(await checker.check(MISSPELT_SENTENCE, options)).toMatchObject([{ text: '己' }]);
  }
  checker.dispose();
});

it.each([
  ['options', 'lite'],
  ['onProgress', { onProgress: true }],
  ['assets', { assets: 'https://' }],
  ['sensitivity', { sensitivity: 1n }],
])('rejects an invalid "%s" of createChecker with a ZhubiError', (name, options) =>
  expect(createChecker(options)).rejects.toMatchObject({
    code: 'option',
    message: expect.stringContaining(`"${name}"`),
  }),
);

it.each([
  ['options', 'fast'],
  ['signal', { signal: new AbortController() }],
  ['focus', { focus: 'end' }],
  ['onPartial', { onPartial: true }],
  ['rules', { rules: 'punctuation' }],
  ['rules', { rules: ['grammar'] }],
  ['profile', { profile: '{}' }],
])('rejects an invalid "%s" of check with a ZhubiError', async (name, options) => {
  const checker = await createChecker({ model: 'lite' });
  await expect(checker.check(MISSPELT_SENTENCE, options)).rejects.toMatchObject({
    code: 'option',
    message: expect.stringContaining(`"${name}"`),
  });
});
