import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { wrapInCheck, importLibrary, useHost } from '../support/host.ts';
import { respondWithScript, respondWithStatus } from '../support/site.ts';
import { createUncachedText, MISSPELT_SENTENCE } from '../support/texts.ts';
import { getError, waitForStatus } from '../support/user.ts';

describe('the browser entry', () => {
  const openHost = useHost();

  it('treats null options as the defaults', async () => {
    const routes = { '/models/standard/manifest.json': respondWithStatus(404) };
    const library = await importLibrary(await openHost('', { library: { routes } }));
    const results = await library.evaluate(async ({ createChecker }, text) => {
      const checker = await createChecker({ model: 'lite' });
      return [(await checker.check(text, null)).length, await createChecker(null).catch(String)];
    }, MISSPELT_SENTENCE);
    // The default model's manifest is missing, so that the test does not load it.
    expect(results).toEqual([1, expect.stringMatching(/^ZhubiError: .*standard\/manifest\.json/)]);
  });

  it('rejects invalid options of check() with an option error', async () => {
    const library = await importLibrary(await openHost(''));
    const errorCodes = await library.evaluate(async ({ createChecker }) => {
      const checker = await createChecker({ model: 'lite' });
      const invalidOptions = [{ signal: {} }, { focus: () => 0 }, { onPartial: 1 }];
      return Promise.all(invalidOptions.map((options) => checker.check('你好', options).catch(({ code }) => code)));
    });
    expect(errorCodes).toEqual(['option', 'option', 'option']);
  });

  it('reports an exception in a callback as uncaught, and rejects no promise', async () => {
    const library = await importLibrary(await openHost('', { expectsErrors: true }));
    const longText = createUncachedText(400, MISSPELT_SENTENCE);
    const results = await library.evaluate(async ({ createChecker }, text) => {
      const callCount = { onProgress: 0, onPartial: 0 };
      let uncaughtCount = 0;
      addEventListener('error', () => uncaughtCount++);
      const createThrowingCallback = (name) => ({
        [name]() {
          callCount[name]++;
          throw new Error(name);
        },
      });
      const [throwing, other] = await Promise.all([
        createChecker({ model: 'lite', ...createThrowingCallback('onProgress') }),
        createChecker({ model: 'lite' }),
      ]);
      const findings = await Promise.all([
        throwing.check(text, createThrowingCallback('onPartial')),
        other.check(text),
      ]);
      return { ...callCount, uncaughtCount, findingCounts: findings.map(({ length }) => length) };
    }, longText);
    expect(Math.min(results.onProgress, results.onPartial)).toBeGreaterThan(0);
    expect(results.uncaughtCount).toBe(results.onProgress + results.onPartial);
    expect(results.findingCounts[0]).toBeGreaterThan(300);
    expect(results.findingCounts[1]).toBe(results.findingCounts[0]);
  });

  it('rejects a worker from another build of the same version', async () => {
    const worker = readFileSync('dist/embed/worker.js', 'utf8').replaceAll(
      /(\d+\.\d+\.\d+\+)[0-9a-f]{8}/g,
      '$1ffffffff',
    );
    const page = await openHost(wrapInCheck(), { library: { routes: { '/worker.js': respondWithScript(worker) } } });
    await waitForStatus(page, 'error');
    expect(await getError(page)).toEqual({
      code: 'option',
      message: expect.stringMatching(/\+ffffffff.*zhubi assets/),
    });
  });
});
