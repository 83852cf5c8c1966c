import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { run } from '../support/command.ts';

it('docs/element.md matches the doc comments; if not, run "npm run docs"', async () => {
  const { stdout, stderr } = await run(process.execPath, ['src/entries/element-reference.ts']);
  expect(readFileSync('docs/element.md', 'utf8'), stderr).toBe(stdout);
});
