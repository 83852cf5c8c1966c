// dist/extension/, loaded in Chromium.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { launchBrowser, pressKeys, pressUndo, saveScreenshot } from '../support/browser.ts';
import { buildRoutes } from '../support/rich-editors.ts';
import { respondWithHtml, serve } from '../support/site.ts';
import { CORRECT_SENTENCE, MISSPELT_SENTENCE } from '../support/texts.ts';
import { fixByMouse, getFieldValue, getFindings, insertText, POPUP, waitForDebounce } from '../support/user.ts';

const EXTENSION_CHECK = 'zhubi-extension-check';
const STRICT_POLICY = { 'Content-Security-Policy': "default-src 'none'; require-trusted-types-for 'script'" };
let browser, extensionUrl, site, otherSite;

async function openPage(url) {
  const page = await browser.newPage();
  const errors = [];
  page.on('pageerror', ({ message }) => errors.push(message));
  onTestFinished(async () => {
    await page.close();
    expect(errors).toEqual([]);
  });
  await page.goto(url);
  return page;
}

/** Opens the popup's page in a background tab, so that `page` is the active one, and changes one of its controls. */
async function changeSetting(page, selector, properties) {
  const popup = await browser.newPage();
  await page.bringToFront();
  await popup.goto(`${extensionUrl}popup.html`);
  await popup.waitForFunction(() => !document.querySelector('fieldset').disabled, { polling: 20 });
  const changeControl = async (control, values) => {
    const saved = new Promise((resolveSaved) => window.chrome.storage.local.onChanged.addListener(resolveSaved));
    Object.assign(control, values);
    for (const type of ['input', 'change']) control.dispatchEvent(new Event(type));
    await saved;
  };
  await popup.$eval(selector, changeControl, properties);
  await popup.bringToFront();
  await popup.setViewport({ width: 320, height: 400 });
  await saveScreenshot(popup, 'extension-popup');
  await popup.close();
  await page.bringToFront();
}

/** `status text,text` of each of the extension's elements. */
const getStates = (page) =>
  page.$$eval(EXTENSION_CHECK, (checks) =>
    checks.map(({ status, findings }) => `${status} ${findings.map(({ text }) => text)}`),
  );
const expectStates = (page, states) => expect.poll(() => getStates(page), { interval: 20 }).toEqual(states);

beforeAll(async () => {
  const routes = {
    ...(await buildRoutes('test/extension/page.js')),
    '/editors': respondWithHtml('<body><script type="module" src="/page.js"></script>'),
    '/empty': respondWithHtml(
      '<html lang="zh-CN"><textarea></textarea><input type="password" value="他己经">',
      STRICT_POLICY,
    ),
    '/filled': respondWithHtml(`<textarea>${MISSPELT_SENTENCE}发个伊妹儿。</textarea>`),
    '/own': respondWithHtml(
      `<script type="module" src="/zhubi.js"></script><zhubi-check model="lite"><textarea>${MISSPELT_SENTENCE}</textarea></zhubi-check><input value="${MISSPELT_SENTENCE}">`,
    ),
  };
  [site, otherSite] = await Promise.all([serve('dist/embed', { routes }), serve('dist/embed', { routes })]);
  browser = await launchBrowser('chrome', [], { pipe: true, enableExtensions: true });
  extensionUrl = `chrome-extension://${await browser.installExtension(resolve('dist/extension'))}/`;
  await changeSetting((await browser.pages())[0], 'select', { value: 'lite' });
});
afterAll(() => Promise.all([browser?.close(), site?.close(), otherSite?.close()]));

it('checks and fixes a field once it holds Chinese, under a strict policy', async () => {
  const page = await openPage(`${site.url}empty`);
  await insertText(page, 'English');
  await waitForDebounce(page);
  expect(await getStates(page)).toEqual([]);
  await page.$eval('textarea', (field) => field.select());
  await insertText(page, MISSPELT_SENTENCE);
  await expectStates(page, ['ready 己']);
  await fixByMouse(page);
  expect(await getFieldValue(page)).toBe(CORRECT_SENTENCE);
  await pressUndo(page);
  await expectStates(page, ['ready 己']);
});

it('shares one model and the dictionary among sites, and has a switch for each', async () => {
  const [first, second] = [await openPage(`${site.url}filled`), await openPage(`${otherSite.url}filled`)];
  await expectStates(second, ['ready 己']);
  await changeSetting(second, 'textarea', { value: '伊妹儿→电子邮件\n己经' });
  for (const page of [first, second]) await expectStates(page, ['ready 伊妹儿']);
  const { targetInfos } = await (await browser.target().createCDPSession()).send('Target.getTargets');
  expect(targetInfos.filter(({ url }) => url.endsWith('/worker.js')).map(({ url }) => url)).toEqual([
    `${extensionUrl}worker.js`,
  ]);

  await changeSetting(second, 'input', { checked: false });
  await expectStates(second, []);
  await expectStates(first, ['ready 伊妹儿']);
  const response = await second.evaluate(
    (text) =>
      new Promise((resolveResponse) => {
        document.addEventListener('zhubi-extension-response', ({ detail }) => resolveResponse(JSON.parse(detail)));
        const detail = JSON.stringify({ type: 'check', id: 0, text, options: {} });
        document.dispatchEvent(new CustomEvent('zhubi-extension-request', { detail }));
      }),
    MISSPELT_SENTENCE,
  );
  expect(response).toMatchObject({ type: 'failed', message: expect.stringContaining('switched off') });
  await changeSetting(second, 'textarea', { value: '' });
  await changeSetting(second, 'input', { checked: true });
  await expectStates(second, ['ready 己']);
});

it('leaves a field to the site’s own zhubi', async () => {
  const page = await openPage(`${site.url}own`);
  expect(await getFindings(page)).toEqual(['1:己→已']);
  await expectStates(page, ['ready 己']);
  expect(await page.$eval(EXTENSION_CHECK, ({ field }) => field.localName)).toBe('input');
});

it.each(['ProseMirror', 'TinyMCE'])('fixes %s through its model', async (name) => {
  const page = await openPage(`${site.url}editors`);
  await page.evaluate(
    async (editorName, html) => void (await window.mountEditor(editorName, html)),
    name,
    `<p>${MISSPELT_SENTENCE.repeat(2)}</p>`,
  );
  await expectStates(page, ['ready 己,己']);
  await page.$eval(EXTENSION_CHECK, (check) => check.next());
  await page.waitForSelector(POPUP, { visible: true });
  await pressKeys(page, 'Escape');
  await page.$eval(EXTENSION_CHECK, (check) => check.fixAll(check.findings));
  await expectStates(page, ['ready ']);
  await pressUndo(page);
  await expectStates(page, ['ready 己,己']);
});

it('starts the checker again after it has stopped', async () => {
  const page = await openPage(`${site.url}filled`);
  await expectStates(page, ['ready 己']);
  const popup = await openPage(`${extensionUrl}popup.html`);
  await popup.evaluate(() => window.chrome.offscreen.closeDocument());
  await page.bringToFront();
  await insertText(page, MISSPELT_SENTENCE);
  await expectStates(page, ['ready 己,己']);
});

it('has no network permission, and cannot connect to a server', async () => {
  const manifest = JSON.parse(readFileSync('dist/extension/manifest.json', 'utf8'));
  expect([manifest.permissions, manifest.host_permissions, manifest.web_accessible_resources]).toEqual([
    ['offscreen', 'storage'],
    undefined,
    undefined,
  ]);
  const popup = await openPage(`${extensionUrl}popup.html`);
  const background = await (await browser.waitForTarget((target) => target.url().endsWith('/background.js'))).worker();
  const tryFetch = (url) =>
    fetch(url, { mode: 'no-cors' }).then(
      () => 'connected',
      () => 'blocked',
    );
  for (const context of [popup, background]) {
    expect(await context.evaluate(tryFetch, `${extensionUrl}manifest.json`)).toBe('connected');
    expect(await context.evaluate(tryFetch, `${site.url}from-extension`)).toBe('blocked');
  }
  expect(site.requests).not.toContain('/from-extension');
});
