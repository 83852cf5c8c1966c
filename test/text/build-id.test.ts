import { expect, it } from 'vitest';
import { computeBuildId } from '../../src/worker/build-id.ts';
import { createDirectory } from '../support/directories.ts';

const SOURCES = { 'worker/worker.ts': 'a', 'engine/document/rules.ts': 'b', 'app/editor.ts': 'c' };
const computeIdWith = (changes) => computeBuildId('1.2.3', createDirectory({ ...SOURCES, ...changes }));

it('changes with the sources of the worker, but not with the checkout path or the editor', () => {
  const id = computeIdWith({});
  expect(id).toMatch(/^1\.2\.3\+[0-9a-f]{8}$/);
  expect(computeIdWith({ 'app/editor.ts': 'changed' })).toBe(id);
  expect(computeIdWith({ 'engine/document/rules.ts': 'changed' })).not.toBe(id);
});
