import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { RUNTIME_NAMES } from '../../src/core/runtime-files.ts';
import { createLiteRoutes, setQuota, useLocalizedBrowser, waitForStoredDraft } from '../support/editor.ts';
import { BROWSERS } from '../support/host.ts';
import { listModelFiles } from '../support/model-files.ts';
import { respondWith, respondWithScript, serveForTest, respondWithStatus } from '../support/site.ts';
import { MISSPELT_SENTENCE } from '../support/texts.ts';
import { CHECK, getFindings, getTextContent, getFieldValue, insertText } from '../support/user.ts';

const BASE = '/tools/朱笔/';
const MODELS = ['lite', 'standard'];
const WASM_BINARY = `runtime/${RUNTIME_NAMES.wasm}.wasm.bin`;
const MANIFEST_PATHS = MODELS.map((model) => `models/${model}/manifest.json`);

const readBuiltFile = (path) => readFileSync(`dist/app/${path}`);
const computeHash = (contents, encoding) => createHash('sha256').update(contents).digest(encoding);
const listModelPaths = (model) => listModelFiles(model).map(({ path }) => path.slice(1));
const getNextPath = (path) => `${path}.next`;

/** The routes of a later release that renames every model file. The runtime and the scripts are unchanged. */
function createNextRelease() {
  const routes = {};
  let serviceWorker = readBuiltFile('service-worker.js').toString();
  for (const path of new Set(MODELS.flatMap(listModelPaths))) {
    routes[BASE + path] = respondWithStatus(404);
    routes[BASE + getNextPath(path)] = respondWith('application/octet-stream', readBuiltFile(path));
    serviceWorker = serviceWorker.replaceAll(path, getNextPath(path));
  }
  for (const path of MANIFEST_PATHS) {
    const manifest = JSON.parse(readBuiltFile(path));
    for (const file of Object.values(manifest.files)) file.path = getNextPath(file.path);
    const json = JSON.stringify(manifest);
    routes[BASE + path] = respondWith('application/json', json);
    for (const encoding of ['hex', 'base64'])
      serviceWorker = serviceWorker.replace(computeHash(readBuiltFile(path), encoding), computeHash(json, encoding));
  }
  return { ...routes, [`${BASE}service-worker.js`]: respondWithScript(serviceWorker) };
}

async function visitEditor(openPage, { model = 'lite' } = {}) {
  const site = await serveForTest('dist/app', { base: BASE, routes: model === 'lite' ? createLiteRoutes(BASE) : {} });
  const page = await openPage(site.url);
  await page.waitForSelector('#offline', { visible: true });
  return { site, page };
}

async function limitFreeSpace(page, site, freeBytes) {
  const { usage } = await page.evaluate(() => navigator.storage.estimate());
  await setQuota(page, site.url, usage + Math.round(freeBytes));
}

/** Resolves with the state in which the installation of an update ends. */
const installUpdate = (page) =>
  page.evaluate(async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    await new Promise((resolve) => (installing.onstatechange = resolve));
    return installing.state;
  });

const activateUpdate = (page) => Promise.all([page.waitForNavigation(), page.click('#messages .primary')]);

async function listCachedPaths(page) {
  const urls = await page.evaluate(async () =>
    (await (await caches.open('zhubi-models')).keys()).map(({ url }) => url),
  );
  return urls.map((url) => decodeURI(new URL(url).pathname)).sort();
}

describe.each(BROWSERS)('in %s, on a sub-path', (browser) => {
  const openPage = useLocalizedBrowser(browser);

  it('the editor opens and checks both scripts after one visit, with the server stopped', async () => {
    const { site, page } = await visitEditor(openPage, { model: 'standard' });
    expect(await getTextContent(page, '#offline')).toBe('可离线使用');
    const largeRequests = site.requests.filter((path) => path.endsWith('.bin'));
    expect(largeRequests).toEqual([...new Set(largeRequests)]);
    site.close();
    const offlinePage = await openPage(site.url, { sharesStorageWith: page });
    await insertText(offlinePage, `${MISSPELT_SENTENCE}她的頭發很長。`);
    expect(await getFindings(offlinePage)).toEqual(['1:己→已', '15:發→髮']);
    expect(await getTextContent(offlinePage, '#status')).toBe('在 CPU 上运行');
    expect(await offlinePage.evaluate(() => crossOriginIsolated)).toBe(true);
  });
});

describe('the editor', () => {
  const openPage = useLocalizedBrowser();
  const liteBytes = listModelFiles('lite').reduce((sum, { bytes }) => sum + bytes, 0);

  it('is installable', async () => {
    const { page } = await visitEditor(openPage);
    const session = await page.createCDPSession();
    const { installabilityErrors } = await session.send('Page.getInstallabilityErrors');
    // Each test has an incognito context.
    expect(installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito')).toEqual([]);
    const { data, errors } = await session.send('Page.getAppManifest');
    expect([JSON.parse(data).display, errors]).toEqual(['standalone', []]);
  });

  it('does not claim to work offline if the model exceeds the quota', async () => {
    const { site, page } = await visitEditor(openPage);
    await limitFreeSpace(page, site, 1e6);
    await page.$eval(CHECK, (check) => (check.model = 'standard'));
    await insertText(page, MISSPELT_SENTENCE);
    expect(await getFindings(page)).toEqual(['1:己→已']);
    await expect.poll(() => page.$eval('footer', ({ innerText }) => innerText)).toContain('需要联网使用');
  });

  it.each(MODELS)('updates %s atomically when every model file is renamed', { timeout: 240_000 }, async (model) => {
    const { site, page } = await visitEditor(openPage, { model });
    await insertText(page, MISSPELT_SENTENCE);
    await waitForStoredDraft(page, MISSPELT_SENTENCE);
    const expectedPaths = [...new Set(['lite', model].flatMap(listModelPaths))].map((path) => BASE + getNextPath(path));

    Object.assign(site.routes, createNextRelease(), { [expectedPaths.at(-1)]: respondWithStatus(404) });
    site.requests.length = 0;
    expect(await installUpdate(page)).toBe('redundant');
    await page.reload();
    await expect.poll(() => getFindings(page)).toEqual(['1:己→已']);

    Object.assign(site.routes, createNextRelease());
    await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
    await page.waitForSelector('#messages .primary');
    const changedPaths = ['service-worker.js', ...MANIFEST_PATHS].map((path) => BASE + path);
    expect(new Set(site.requests)).toEqual(new Set([...changedPaths, ...expectedPaths]));

    site.close();
    await activateUpdate(page);
    await expect.poll(() => getFindings(page)).toEqual(['1:己→已']);
    expect([await page.$eval(CHECK, ({ info }) => info.model), await getFieldValue(page)]).toEqual([
      model,
      MISSPELT_SENTENCE,
    ]);
    const modelPaths = (await listCachedPaths(page)).filter((path) => path.endsWith('.next'));
    expect(modelPaths).toEqual(expectedPaths.sort());
    expect((await listCachedPaths(page)).filter((path) => !path.includes('.next'))).toEqual([BASE + WASM_BINARY]);
  });

  it("prefetches the runtime for a release that had none, and deletes only its own scope's unlisted files", async () => {
    const { site, page } = await visitEditor(openPage);
    const unlistedPaths = ['models/tables/old.bin', 'models/lite/old.bin.derived', 'old/file.bin'];
    const foreignPaths = [
      '/models/standard/a.bin',
      '/tools/朱笔-2/runtime/a.bin',
      `${BASE}zhubi/models/standard/a.bin`,
    ];
    await page.evaluate(
      async (paths) => {
        const cache = await caches.open('zhubi-models');
        for (const request of await cache.keys()) await cache.delete(request);
        for (const path of paths) await cache.put(`${path}?1`, new Response(''));
      },
      [...unlistedPaths, ...foreignPaths],
    );
    Object.assign(site.routes, createNextRelease());
    expect(await installUpdate(page)).toBe('installed');
    site.close();
    await activateUpdate(page);
    await page.waitForSelector('#offline', { visible: true });
    const ownPaths = [...listModelPaths('lite').map(getNextPath), WASM_BINARY].map((path) => BASE + path);
    expect(await listCachedPaths(page)).toEqual([...ownPaths, ...foreignPaths].sort());
  });

  it('updates when the quota cannot hold both releases', async () => {
    const { site, page } = await visitEditor(openPage);
    await limitFreeSpace(page, site, liteBytes / 2);
    Object.assign(site.routes, createNextRelease());
    expect(await installUpdate(page)).toBe('installed');
    await activateUpdate(page);
    await page.waitForSelector('#offline', { visible: true });
    expect(await getTextContent(page, '#offline')).toBe('可离线使用');
    expect(await listCachedPaths(page)).toContain(BASE + getNextPath(listModelPaths('lite')[0]));
  });
});
