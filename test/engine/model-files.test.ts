import { createHash } from 'node:crypto';
import { cpSync, readdirSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { createChecker } from '../../src/entries/node.ts';
import { createDirectory } from '../support/directories.ts';

const readManifest = (directory) => JSON.parse(readFileSync(join(directory, 'manifest.json'), 'utf8'));

describe.each([
  ['standard', 45e6],
  ['lite', 10e6],
])('the shipped %s model', (name, budget) => {
  const files = Object.values(readManifest(`public/models/${name}`).files);

  it('is within its size', () => {
    expect(files.reduce((sum, { bytes }) => sum + bytes, 0)).toBeLessThanOrEqual(budget);
    expect(Math.max(...files.map(({ bytes }) => bytes))).toBeLessThanOrEqual(20e6);
  });

  it('is what its manifest lists', () => {
    for (const { path, sha256 } of files) {
      expect(
        createHash('sha256')
          .update(readFileSync(join('public/models', name, path)))
          .digest('hex'),
        path,
      ).toBe(sha256);
    }
  });
});

it('hosts no file over 25 MB', () => {
  const sizes = readdirSync('dist/embed', { recursive: true }).map((file) => statSync(join('dist/embed', file)).size);
  expect(Math.max(...sizes)).toBeLessThan(25e6);
});

describe('a copied model directory', () => {
  function copyModels() {
    const directory = createDirectory();
    cpSync('public/models', directory, { recursive: true });
    return directory;
  }
  const flipByte = (path) =>
    writeFileSync(
      path,
      readFileSync(path).map((byte, i) => (i === 5000 ? ~byte : byte)),
    );

  const removeKey = (key) => (path) => writeFileSync(path, readFileSync(path, 'utf8').replace(`"${key}"`, '"other"'));

  it.each([
    ['a missing file', 'tables/lexicon.bin', rmSync, /Could not load .*lexicon\.bin.*whole directory/],
    [
      'a truncated file',
      'tables/lexicon.bin',
      (path) => truncateSync(path, 999),
      /lexicon\.bin is truncated.*zhubi assets/,
    ],
    ['a corrupt file', 'tables/lexicon.bin', flipByte, /lexicon\.bin is corrupt.*zhubi assets/],
    ['a truncated manifest', 'lite/manifest.json', (path) => truncateSync(path, 99), /manifest\.json is not JSON/],
    ['a later format', 'lite/manifest.json', (path) => writeFileSync(path, '{"format":99}'), /has format 99/],
    ['no threshold', 'lite/manifest.json', removeKey('normal'), /invalid at thresholds.normal/],
    ['no hash', 'lite/manifest.json', removeKey('sha256'), /invalid at files.*sha256/],
  ])('with %s is refused with advice', async (_, file, corrupt, message) => {
    const directory = copyModels();
    corrupt(join(directory, file));
    await expect(createChecker({ model: join(directory, 'lite') })).rejects.toThrow(message);
  });

  it('is refused if the backend fails its self-test', async () => {
    const model = join(copyModels(), 'standard');
    const manifest = readManifest(model);
    const { selfTest } = manifest.encoder;
    selfTest.expected = selfTest.expected.map((logit) => logit + 3);
    writeFileSync(join(model, 'manifest.json'), JSON.stringify(manifest));
    await expect(createChecker({ model })).rejects.toThrow('failed its self-test');
  });
});
