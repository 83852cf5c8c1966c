import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { createBatches } from '../../src/inference/batches.ts';

const anyLengths = fc.array(fc.integer({ min: 3, max: 128 }), { maxLength: 200, size: 'max' });

it.each(['wasm', 'webgpu'])('on %s, each sentence is in one batch, which has room for it', (backend) =>
  fc.assert(
    fc.property(anyLengths, (lengths) => {
      const batches = createBatches(lengths, { backend, maxBatchRows: 512 });
      expect(batches.flatMap(({ members }) => members).sort((a, b) => a - b)).toEqual([...lengths.keys()]);
      for (const { members, sentenceCount, length, isPacked } of batches) {
        const memberLengths = members.map((member) => lengths[member]);
        expect(Math.max(...memberLengths)).toBeLessThanOrEqual(length);
        expect(members.length).toBeLessThanOrEqual(sentenceCount);
        expect(isPacked ? memberLengths.reduce((a, b) => a + b) : sentenceCount * length).toBeLessThanOrEqual(512);
      }
    }),
  ),
);

it('gives a GPU few shapes', async () => {
  const samples = await fc.sample(anyLengths, 300);
  const batches = samples.flatMap((lengths) => createBatches(lengths, { backend: 'webgpu', maxBatchRows: 512 }));
  expect(new Set(batches.map(({ sentenceCount, length }) => `${sentenceCount}×${length}`)).size).toBeLessThanOrEqual(
    17,
  );
});
