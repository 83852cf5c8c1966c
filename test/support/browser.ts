import { mkdirSync } from 'node:fs';
import puppeteer from 'puppeteer-core';
import { afterAll, expect, inject, onTestFailed, onTestFinished, test } from 'vitest';
import { getChromeArguments, isDebian } from './install-browsers.ts';

/** Chromium's arguments for WebGPU on its own software adapter, SwiftShader. */
export const WEBGPU_ARGUMENTS = ['--enable-unsafe-webgpu'];

const LLVMPIPE_ARGUMENTS = [
  '--enable-gpu',
  '--ignore-gpu-blocklist',
  '--use-angle=gl-egl',
  '--use-webgpu-adapter=opengles',
  '--force-webgpu-compat',
  '--disable-gpu-compositing',
];
const LLVMPIPE_ENV = { EGL_PLATFORM: 'surfaceless', LIBGL_ALWAYS_SOFTWARE: '1' };

/** On Debian, these select Mesa's llvmpipe in compatibility mode, which needs 40% less CPU time than SwiftShader. */
export const FAST_WEBGPU_ARGUMENTS = [...WEBGPU_ARGUMENTS, ...(isDebian() ? LLVMPIPE_ARGUMENTS : [])];

/** V8 optimizes only the hottest WASM functions: most pages close before the others repay their compilation. */
const V8_ARGUMENT = '--js-flags=--wasm-tiering-budget=500000000';

/** Turns off background work that no page can observe, and that Firefox would repeat for each new tab. */
const FIREFOX_PREFERENCES = {
  'browser.newtab.preload': false,
  'browser.pagethumbnails.capturing_disabled': true,
  'browser.translations.enable': false,
  'dom.ipc.processPrelaunch.enabled': false,
  'places.history.enabled': false,
  'reader.parse-on-load.enabled': false,
};

/** Launches `name` with the command-line arguments `args`, and further `options` of Puppeteer's. */
export const launchBrowser = (name, args, options) =>
  puppeteer.launch({
    browser: name,
    executablePath: inject(name),
    args: name === 'chrome' ? [...getChromeArguments(), V8_ARGUMENT, ...args] : args,
    env: { ...process.env, ...LLVMPIPE_ENV },
    extraPrefsFirefox: FIREFOX_PREFERENCES,
    // Scrollbars take space from the text, as they do for users.
    ignoreDefaultArgs: ['--hide-scrollbars'],
    protocolTimeout: 600_000,
    ...options,
  });

/** Its fixture holds the browsers of one test worker, by name and arguments, until the worker's last file has run. */
// eslint-disable-next-line no-empty-pattern -- Vitest parses the first parameter
const browserTest = test.extend('browsers', { scope: 'worker' }, ({}, { onCleanup }) => {
  const browsers = new Map();
  onCleanup(() => Promise.all(browsers.values().map((browser) => browser.close())));
  return browsers;
});

/** Provides a shared browser to the enclosing suite. Each page that `openPage` opens has its own storage. */
export function useBrowser(name = 'chrome', args = []) {
  let browser;
  browserTest.beforeAll(async ({ browsers }) => {
    const key = [name, ...args].join(' ');
    if (!browsers.get(key)?.connected) browsers.set(key, await launchBrowser(name, args));
    browser = browsers.get(key);
  });

  /**
   * `prepare` runs before the page loads. An uncaught error fails the running test, unless `expectsErrors` is set.
   * `addCleanup` registers the closing of the page, by default for the end of the running test.
   */
  return async function openPage(url, { prepare, sharesStorageWith, expectsErrors, addCleanup = onTestFinished } = {}) {
    const context = sharesStorageWith?.browserContext() ?? (await browser.createBrowserContext());
    const page = await context.newPage();
    page.setDefaultTimeout(60_000);
    if (!expectsErrors) failOnPageError(page);
    if (!sharesStorageWith) addCleanup(() => context.close());
    await prepare?.(page);
    await page.goto(url);
    return page;
  };
}

/** Fails the running test if `page` has an uncaught error before the test ends. */
function failOnPageError(page) {
  const messages = [];
  const recordError = (error) => messages.push(error.message);
  page.on('pageerror', recordError);
  onTestFinished(() => {
    page.off('pageerror', recordError);
    expect(messages).toEqual([]);
  });
}

/**
 * Returns a function that resolves with one page for all tests of the enclosing suite, which then load the model only
 * once. `createPage` receives the options to pass to `openPage`. The page is replaced after a test has failed.
 */
export function useSharedPage(createPage) {
  const cleanups = [];
  let page;
  afterAll(() => Promise.all(cleanups.map((cleanUp) => cleanUp())));
  return async function getSharedPage() {
    page ??= await createPage({ expectsErrors: true, addCleanup: (cleanUp) => cleanups.push(cleanUp) });
    failOnPageError(page);
    onTestFailed(() => void (page = undefined));
    await page.bringToFront();
    return page;
  };
}

export async function pressKeys(page, ...keys) {
  for (const chord of keys) {
    const [key, ...modifiers] = chord.split('+').reverse();
    for (const modifier of modifiers) await page.keyboard.down(modifier);
    await page.keyboard.press(key);
    for (const modifier of modifiers) await page.keyboard.up(modifier);
  }
}

export const pressUndo = (page) => pressKeys(page, process.platform === 'darwin' ? 'Meta+z' : 'Control+z');

/** Waits until what has changed so far is painted. */
export const waitForPaint = (page) =>
  page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));

/** Saves a screenshot for manual inspection. No test compares it. */
export async function saveScreenshot(page, name) {
  mkdirSync('test/screenshots', { recursive: true });
  await page.screenshot({ path: `test/screenshots/${name}.png` });
}
