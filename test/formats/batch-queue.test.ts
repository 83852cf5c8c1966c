import { expect, it } from 'vitest';
import { BatchQueue } from '../../src/engine/batch-queue.ts';

it('merges waiting requests up to the target length, and fails only the requests of a failed batch', async () => {
  const batches = [];
  const queue = new BatchQueue(async (texts) => {
    batches.push(texts);
    if (texts.includes('x')) throw new Error('failed');
    return texts.map((text) => ({ text }));
  }, 3);
  const results = await Promise.allSettled(
    [['x'], ['a', 'b'], ['b'], ['c']].map((texts) => queue.scorePassages(texts)),
  );
  expect(batches).toEqual([['x'], ['a', 'b'], ['c']]);
  expect(results.map(({ value, reason }) => value?.map(({ text }) => text).join('') ?? reason.message)).toEqual([
    'failed',
    'ab',
    'b',
    'c',
  ]);
});
