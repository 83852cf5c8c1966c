// The papers' systems, through the same worker and command line as the shipped model.
import { readdirSync, statSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { FAST_WEBGPU_ARGUMENTS } from '../support/browser.ts';
import { parseJsonLines, runZhubi } from '../support/command.ts';
import { importLibrary, useHost } from '../support/host.ts';
import { CORS, serveForTest } from '../support/site.ts';
import { formatFinding } from '../support/texts.ts';

const host = useHost('chrome', FAST_WEBGPU_ARGUMENTS);

// Two sentences of unequal length, so that a batch has padding.
const TEXT = '他己经回家了。这个问提很难回答';
const FOUND = ['1:己→已', '10:提→题'];

describe.each(['cac', 'dac', 'dcn-rcl', 'realise-rcl'])('%s', (name) => {
  it('runs on the command line', async () => {
    const { stdout } = await runZhubi(['check', '--json', '--model', `models/papers/${name}`], { input: TEXT });
    expect(parseJsonLines(stdout).map(formatFinding)).toEqual(FOUND);
  });

  it('finds the same in the worker, on WebGPU and on WASM', { timeout: 900_000 }, async () => {
    const repository = await serveForTest('.', { headers: CORS });
    const library = await importLibrary(await host(''));
    const checkOn = (backend) =>
      library.evaluate(
        async ({ createChecker }, options, text) => {
          const checker = await createChecker(options);
          const outcome = { findings: await checker.check(text), info: checker.info };
          checker.dispose();
          return outcome;
        },
        { model: `${repository.url}models/papers/${name}`, backend },
        TEXT,
      );
    for (const backend of ['wasm', 'webgpu']) {
      const { findings, info } = await checkOn(backend);
      expect(info).toMatchObject({ model: name, backend });
      expect(findings.map(formatFinding)).toEqual(FOUND);
    }
  });
});

it('the four directories are at most 40 MB together', () => {
  const sizes = readdirSync('models/papers', { recursive: true }).map((file) => statSync(`models/papers/${file}`).size);
  expect(sizes.reduce((a, b) => a + b)).toBeLessThanOrEqual(40e6);
});
