import { setTimeout } from 'node:timers/promises';
import { expect, it, vi } from 'vitest';
import { RunQueue } from '../../src/inference/run-queue.ts';

it('runs jobs one at a time, and continues after a failure', async () => {
  const [queue, events] = [new RunQueue(), []];
  const results = await Promise.allSettled([
    queue.runExclusive(() => setTimeout(20).then(() => events.push('first'))),
    queue.runExclusive(() => Promise.reject(new Error('failed'))),
    queue.runExclusive(async () => events.push('last')),
  ]);
  expect(events).toEqual(['first', 'last']);
  expect(results.map(({ value, reason }) => value ?? reason.message)).toEqual([1, 'failed', 2]);
});

it('rejects a stalled job and those behind it, without starting them', async () => {
  const [queue, laterJob] = [new RunQueue(), vi.fn()];
  const results = await Promise.allSettled([
    queue.runExclusive(() => new Promise(() => {}), 10),
    queue.runExclusive(laterJob),
  ]);
  expect(results.map(({ reason }) => reason.message)).toEqual(
    Array(2).fill('the runtime did not respond within 10 ms'),
  );
  expect(laterJob).not.toHaveBeenCalled();
});
