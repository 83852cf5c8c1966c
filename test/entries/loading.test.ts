import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { pressKeys, saveScreenshot } from '../support/browser.ts';
import { wrapInCheck, useHost } from '../support/host.ts';
import {
  createSmallStandard,
  getLargestLitePath,
  listModelFiles,
  listStandardOnlyPaths,
} from '../support/model-files.ts';
import { createBlockedRoute, respondWithStatus, createWorkerRoutes } from '../support/site.ts';
import { MISSPELT_SENTENCE } from '../support/texts.ts';
import {
  CHECK,
  clickNoticeButton,
  FIELD,
  getFindings,
  getAllStates,
  getFocusedTagName,
  INDICATOR,
  MESSAGE,
  NOTICE,
  openNotice,
  getTextContent,
  waitForStatus,
  insertText,
} from '../support/user.ts';

const openHost = useHost();
const getBinaryRequests = ({ requests }) => requests.filter((path) => path.endsWith('.bin'));
const getModelName = (page) => page.$eval(CHECK, ({ info }) => info.model);

it('loads under 45 kB until there is Chinese, then the rest once, for every tab', async () => {
  const page = await openHost(wrapInCheck('<textarea></textarea>', ''));
  await insertText(page, 'Only English so far.');
  await waitForStatus(page, 'ready');
  const initialScripts = page.library.requests.map((path) => readFileSync(`dist/embed${path}`));
  expect(initialScripts.reduce((sum, file) => sum + gzipSync(file).length, 0)).toBeLessThan(45_000);
  expect(Buffer.concat(initialScripts).length).toBeLessThan(150_000);

  await insertText(page, MISSPELT_SENTENCE);
  expect(await getFindings(page)).toHaveLength(1);
  const binaryRequests = getBinaryRequests(page.library);
  expect(binaryRequests).toEqual([...new Set(binaryRequests)]);
  expect(binaryRequests.filter((path) => path.startsWith('/runtime'))).toHaveLength(1);

  const second = await page.openTab(page);
  await insertText(second, MISSPELT_SENTENCE);
  expect(await getFindings(second)).toHaveLength(1);
  expect(getBinaryRequests(page.library)).toEqual(binaryRequests);
  expect(new Set(page.site.requests)).toEqual(new Set(['/', '/icon']));
});

it('shows progress while the model downloads', async () => {
  const { route, release } = createBlockedRoute();
  const page = await openHost(wrapInCheck(), {
    library: { routes: { [getLargestLitePath()]: route } },
  });
  await page.waitForSelector(NOTICE, { visible: true });
  await expect.poll(() => getTextContent(page, NOTICE)).toMatch(/^正在加载模型 [1-9]\d?%$/);
  await saveScreenshot(page, 'progress');
  release();
  await getFindings(page);
  expect(await page.$(NOTICE)).toBeNull();
});

it('underlines with lite while the large model downloads, and does not report that as final', async () => {
  const { route, release } = createBlockedRoute();
  const routes = { [listStandardOnlyPaths()[0]]: route };
  const page = await openHost(wrapInCheck(undefined, ''), { library: { routes } });
  await expect.poll(() => getAllStates(page)).toEqual(['loading 1']);
  await insertText(page, MISSPELT_SENTENCE);
  await expect.poll(() => getAllStates(page)).toEqual(['loading 2']);
  const binaryRequests = getBinaryRequests(page.library);
  const litePaths = listModelFiles('lite').map(({ path }) => path);
  await expect.poll(() => page.library.requests).toContain(listStandardOnlyPaths()[0]);
  expect(binaryRequests.findLastIndex((path) => litePaths.includes(path))).toBeLessThan(
    getBinaryRequests(page.library).indexOf(listStandardOnlyPaths()[0]),
  );
  release();
  expect([(await getFindings(page)).length, await getModelName(page)]).toEqual([2, 'standard']);
});

it('gives ten fields one worker and one copy of the model', async () => {
  const page = await openHost(wrapInCheck(undefined, '').repeat(10), {
    library: { routes: createSmallStandard().routes },
  });
  await expect.poll(() => getAllStates(page)).toEqual(Array(10).fill('ready 1'));
  const binaryRequests = getBinaryRequests(page.library);
  expect([page.workers().length, binaryRequests]).toEqual([1, [...new Set(binaryRequests)]]);
});

it.each([
  ['reports little memory', () => Object.defineProperty(navigator, 'deviceMemory', { value: 0.5 })],
  [
    'runs out of memory',
    () => {
      // Enough for lite, but not for the large model.
      const MAX_MEMORY_BYTES = 100e6;
      const { grow } = WebAssembly.Memory.prototype;
      WebAssembly.Memory.prototype.grow = function (pageCount) {
        if (this.buffer.byteLength + pageCount * 65536 > MAX_MEMORY_BYTES)
          throw new RangeError('Unable to grow instance memory');
        return grow.call(this, pageCount);
      };
    },
  ],
])('uses lite, and reports it, on a device that %s', async (_, prelude) => {
  const page = await openHost(wrapInCheck(undefined, ''), { library: { routes: createWorkerRoutes(prelude) } });
  expect([await getFindings(page), await getModelName(page)]).toEqual([['1:己→已'], 'lite']);
  expect(await getTextContent(page, NOTICE)).toContain('内存不足');
  await saveScreenshot(page, 'short-of-memory');
});

describe('the full model waits for the user’s consent', () => {
  const ASKING_FIELD = `<p>${wrapInCheck(undefined, 'download="ask"')}</p>`;
  const getModelNames = (page) => page.$$eval(CHECK, (checks) => checks.map(({ info }) => info?.model));
  const getStandardOnlyRequests = (page) =>
    page.library.requests.filter((path) => listStandardOnlyPaths().includes(path));

  it('with download="ask", which applies to every field, and is not requested again', async () => {
    const page = await openHost(ASKING_FIELD.repeat(2));
    await expect.poll(() => getAllStates(page)).toEqual(['ready 1', 'ready 1']);
    expect([await getModelNames(page), getStandardOnlyRequests(page)]).toEqual([['lite', 'lite'], []]);
    await page.focus(FIELD);
    await pressKeys(page, 'Tab', 'Enter');
    expect(await getTextContent(page, MESSAGE)).toMatch(/下载完整模型（\d\d MB）/);
    await pressKeys(page, 'Enter');
    await expect.poll(() => getModelNames(page)).toEqual(['standard', 'standard']);
    await expect.poll(() => getAllStates(page)).toEqual(['ready 1', 'ready 1']);
    expect([await getFocusedTagName(page), await page.$(NOTICE)]).toEqual(['textarea', null]);
    await page.reload();
    expect([await getFindings(page), await getModelName(page)]).toEqual([['1:己→已'], 'standard']);
  });

  it('which the user can decline, for every field', async () => {
    const page = await openHost(ASKING_FIELD.repeat(2));
    await expect.poll(() => getAllStates(page)).toEqual(['ready 1', 'ready 1']);
    expect(await page.$$(NOTICE)).toHaveLength(2);
    await clickNoticeButton(page, '不用了');
    expect([await page.$(NOTICE), await getAllStates(page)]).toEqual([null, ['ready 1', 'ready 1']]);
    expect(getStandardOnlyRequests(page)).toEqual([]);
  });

  it('and lite keeps working if the download then fails', async () => {
    const { routes, weightsPath } = createSmallStandard();
    const listener = `<script>addEventListener('zhubi-error', ({ detail }) => (window.errorCode = detail.error.code))</script>`;
    const page = await openHost(listener + ASKING_FIELD, {
      library: { routes: { ...routes, [weightsPath]: respondWithStatus(404) } },
    });
    await getFindings(page);
    await page.$eval(CHECK, (check) => check.downloadModel());
    await page.waitForFunction(() => window.errorCode === 'download');
    await page.$eval(FIELD, (field, text) => (field.value += text), MISSPELT_SENTENCE);
    expect([(await getFindings(page)).length, await getModelName(page)]).toEqual([2, 'lite']);
    expect(await getTextContent(page, INDICATOR)).toBe('完整模型加载失败');

    page.library.routes[weightsPath] = routes[weightsPath];
    await clickNoticeButton(page, '重试');
    expect([(await getFindings(page)).length, await getModelName(page)]).toEqual([2, 'standard']);
    await expect.poll(() => page.workers().length).toBe(1);
  });

  it('and lite keeps working if the user consents while offline, and then cancels', async () => {
    const page = await openHost(ASKING_FIELD);
    await getFindings(page);
    page.library.close();
    await clickNoticeButton(page, '下载');
    await expect.poll(() => getTextContent(page, INDICATOR).catch(String)).toBe('完整模型加载失败');
    await openNotice(page);
    await saveScreenshot(page, 'upgrade-error');
    await page.click('pierce/[part=button]:last-of-type');
    await insertText(page, MISSPELT_SENTENCE);
    expect([(await getFindings(page)).length, await page.$(NOTICE)]).toEqual([2, null]);
  });

  it('under Save-Data', async () => {
    const prepare = (page) =>
      page.evaluateOnNewDocument(() => Object.defineProperty(navigator.connection, 'saveData', { value: true }));
    const page = await openHost(wrapInCheck(undefined, ''), { prepare });
    expect([await getFindings(page), await getModelName(page)]).toEqual([['1:己→已'], 'lite']);
  });
});
