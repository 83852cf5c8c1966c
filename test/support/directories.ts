import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';

export function writeFiles(directory, files) {
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, name)), { recursive: true });
    writeFileSync(join(directory, name), contents);
  }
  return directory;
}

export const createTemporaryDirectory = () => mkdtempSync(join(tmpdir(), 'zhubi-'));
export const removeDirectory = (directory) => rmSync(directory, { recursive: true, force: true });

/** A temporary directory outside the checkout, until the end of the running test. */
export function createDirectory(files = {}) {
  const directory = createTemporaryDirectory();
  onTestFinished(() => removeDirectory(directory));
  return writeFiles(directory, files);
}
