import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { describe, expect, it } from 'vitest';
import { saveScreenshot } from '../support/browser.ts';
import { wrapInCheck, expectAccessible, useHost } from '../support/host.ts';
import { createSmallStandard, getLargestLitePath, listStandardOnlyPaths } from '../support/model-files.ts';
import { respondWith, respondWithStatus, createWorkerRoutes } from '../support/site.ts';
import { MISSPELT_SENTENCE } from '../support/texts.ts';
import {
  clickNoticeButton,
  getError,
  FIELD,
  getFindings,
  getAllStates,
  NOTICE,
  getTextContent,
  getFieldValue,
  waitForStatus,
  insertText,
} from '../support/user.ts';

const openHost = useHost();
const PATH = getLargestLitePath();
const FILE_NAME = new RegExp(RegExp.escape(basename(PATH)));
const contents = readFileSync(`dist/embed${PATH}`);
const respondWithBytes = (body) => respondWith('application/octet-stream', body);

/** The error is on the screen, the field still works, and "try again" recovers once the routes of `failingPaths` are removed. */
async function expectRecoverable(page, code, message, failingPaths = Object.keys(page.library.routes)) {
  await waitForStatus(page, 'error');
  expect(await getError(page)).toEqual({ code, message: expect.stringMatching(message) });
  await page.waitForSelector(NOTICE, { visible: true });
  expect(await getTextContent(page, NOTICE)).toBe('错别字检查没有完成');
  await saveScreenshot(page, `error-${code}`);
  const before = await getFieldValue(page);
  await page.$eval(FIELD, (field) => field.setSelectionRange(99, 99));
  await insertText(page, '谢谢。');
  expect(await getFieldValue(page)).toBe(`${before}谢谢。`);
  await waitForStatus(page, 'error');

  for (const path of failingPaths) delete page.library.routes[path];
  await clickNoticeButton(page, '重试');
  expect(await getFindings(page)).toEqual(['1:己→已']);
}

describe('a model file', () => {
  it.each([
    ['missing', respondWithStatus(404), 'download', new RegExp(`${FILE_NAME.source}.*HTTP 404`)],
    ['truncated', respondWithBytes(contents.subarray(0, 9999)), 'model', FILE_NAME],
    ['corrupt', respondWithBytes(contents.with(5000, ~contents[5000])), 'model', FILE_NAME],
    ['unreachable', (request) => request.socket.destroy(), 'download', FILE_NAME],
  ])('that is %s gives an error that can be retried', async (_, route, code, message) => {
    const page = await openHost(`<main><h1>留言</h1>${wrapInCheck()}</main>`, {
      library: { routes: { [PATH]: route } },
    });
    await waitForStatus(page, 'error');
    await expectAccessible(page);
    await expectRecoverable(page, code, message);
  });

  it('that fails twice is retried silently', async () => {
    const failures = [
      respondWithStatus(503),
      (_, response) =>
        response.writeHead(200, { 'Content-Length': contents.length }).write('x', () => response.destroy()),
    ];
    const page = await openHost(wrapInCheck(), {
      library: { routes: { [PATH]: (request, response, next) => (failures.pop() ?? next)(request, response) } },
    });
    expect([await getFindings(page), failures]).toEqual([['1:己→已'], []]);
  });

  it('that is corrupt in the cache is fetched again', async () => {
    const page = await openHost(wrapInCheck());
    await getFindings(page);
    const corruptedCount = await page.evaluate(async () => {
      const cache = await caches.open('zhubi-models');
      return (await Promise.all((await cache.keys()).map((request) => cache.put(request, new Response('corrupt')))))
        .length;
    });
    await page.reload();
    expect([corruptedCount > 0, await getFindings(page)]).toEqual([true, ['1:己→已']]);
  });
});

it('lite keeps checking, without a final status, when a file of the large model is missing', async () => {
  const page = await openHost(wrapInCheck(undefined, ''), {
    library: { routes: { [listStandardOnlyPaths()[0]]: respondWithStatus(404) } },
  });
  await expect.poll(() => getAllStates(page)).toEqual(['error 1']);
  await page.$eval(FIELD, (field, text) => (field.value += text), MISSPELT_SENTENCE);
  await expect.poll(() => getAllStates(page)).toEqual(['error 2']);
});

it('a missing runtime gives an error that can be retried', async () => {
  const path = '/runtime/ort-wasm-simd-threaded.mjs';
  const page = await openHost(wrapInCheck(undefined, ''), {
    library: { routes: { ...createSmallStandard().routes, [path]: respondWithStatus(404) } },
  });
  await expectRecoverable(page, 'download', /threaded\.mjs \(HTTP 404\)/, [path]);
});

describe('a worker', () => {
  it('that is missing gives an error that can be retried', async () => {
    await expectRecoverable(
      await openHost(wrapInCheck(), { library: { routes: { '/worker.js': respondWithStatus(404) } } }),
      'download',
      /worker\.js \(HTTP 404\)/,
    );
  });

  it.each([
    [
      'crashes',
      () => addEventListener('message', ({ data }) => data.type === 'check' && reportError(new Error('boom'))),
      /crashed/,
    ],
    [
      'exits without an event',
      () => addEventListener('message', ({ data }) => data.type === 'check' && (self.postMessage = close)),
      /stopped responding/,
    ],
  ])('that %s gives an error that can be retried', async (_, prelude, message) => {
    const page = await openHost(wrapInCheck(), {
      library: { routes: createWorkerRoutes(prelude) },
      expectsErrors: true,
    });
    await expectRecoverable(page, 'worker', message);
  });
});

it.each([
  ['blocked', () => (CacheStorage.prototype.open = () => Promise.reject(new DOMException('No', 'SecurityError')))],
  ['full', () => (Cache.prototype.put = () => Promise.reject(new DOMException('No', 'QuotaExceededError')))],
  ['missing', () => Object.defineProperty(self, 'caches', { value: undefined })],
])('checking continues when storage is %s', async (_, prelude) => {
  expect(
    await getFindings(await openHost(wrapInCheck(), { library: { routes: createWorkerRoutes(prelude) } })),
  ).toEqual(['1:己→已']);
});

it('model files are verified without crypto.subtle, which plain HTTP lacks', async () => {
  const routes = {
    ...createWorkerRoutes(() => delete Crypto.prototype.subtle),
    [PATH]: respondWithBytes(contents.with(5000, ~contents[5000])),
  };
  const page = await openHost(wrapInCheck(), { library: { routes } });
  await waitForStatus(page, 'error');
  expect(await getError(page)).toEqual({ code: 'model', message: expect.stringMatching(FILE_NAME) });
  delete page.library.routes[PATH];
  await clickNoticeButton(page, '重试');
  expect(await getFindings(page)).toEqual(['1:己→已']);
});

it('text over the limit is rejected and kept, and checked once it is shortened', async () => {
  const page = await openHost(wrapInCheck('<textarea hidden></textarea>'));
  await page.$eval(FIELD, (field) => void (field.value = '好'.repeat(5_000_001)));
  await waitForStatus(page, 'error');
  expect(await getError(page)).toEqual({ code: 'input', message: expect.stringContaining('5,000,000') });
  expect(await page.$eval(FIELD, (field) => field.textLength)).toBe(5_000_001);
  await page.$eval(FIELD, (field, text) => (field.value = text), MISSPELT_SENTENCE);
  expect(await getFindings(page)).toHaveLength(1);
});
