import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { useBrowser, useSharedPage } from './browser.ts';
import { createDirectory } from './directories.ts';
import { respondWith, respondWithScript, serveForTest } from './site.ts';
import { getFindings, waitForStatus, insertText } from './user.ts';

export const CURRENT_ROW = 'li[aria-current=true] .context';
export const DESKTOP_VIEWPORT = { width: 1100, height: 700 };
export const PHONE_VIEWPORT = { width: 360, height: 680, isMobile: true, hasTouch: true };

/** Routes that serve the editor at `base` with `lite`, which loads much faster than `standard`. */
export function createLiteRoutes(base = '/') {
  const html = readFileSync('dist/app/index.html', 'utf8').replace('<zhubi-check', '<zhubi-check model="lite"');
  return { [base]: respondWith('text/html', html), [`${base}index.html`]: respondWith('text/html', html) };
}

/** Like useBrowser(), but the browser prefers `languages`, by default Simplified Chinese. */
export function useLocalizedBrowser(...browserOptions) {
  const openPage = useBrowser(...browserOptions);
  return (url, { languages = ['zh-CN'], prepare, ...options } = {}) =>
    openPage(url, {
      ...options,
      async prepare(page) {
        await page.evaluateOnNewDocument(
          (value) => void Object.defineProperty(navigator, 'languages', { value }),
          languages,
        );
        await prepare?.(page);
      },
    });
}

/**
 * Returns a function that opens the editor with `lite` and an inert service worker. It inserts `text`, if given, and
 * waits for the findings.
 */
export function useEditor(browser = 'chrome') {
  const openPage = useLocalizedBrowser(browser);
  return async function openEditor({
    text,
    viewport = DESKTOP_VIEWPORT,
    sharesStorageWith,
    prepare,
    ...pageOptions
  } = {}) {
    const routes = { ...createLiteRoutes(), '/service-worker.js': respondWithScript('') };
    const site = sharesStorageWith?.site ?? (await serveForTest('dist/app', { routes }, pageOptions.addCleanup));
    const preparePage = async (page) => {
      await page.setViewport(viewport);
      await prepare?.(page);
    };
    const page = await openPage(site.url, { sharesStorageWith, prepare: preparePage, ...pageOptions });
    await waitForStatus(page, 'ready');
    if (text) await insertText(page, text);
    await getFindings(page);
    return Object.assign(page, { site });
  };
}

/**
 * Like useEditor(), but each test gets a new draft, dictionary and profile in one page. The archive and globals persist,
 * so a test that depends on them passes `needsNewPage`. That or any other option but `text` opens a new page.
 */
export function useSharedEditor(browser = 'chrome') {
  const openNewEditor = useEditor(browser);
  const getSharedPage = useSharedPage(openNewEditor);
  return async function openEditor({ text, ...options } = {}) {
    if (Object.keys(options).length > 0) return openNewEditor({ text, ...options });
    const page = await getSharedPage();
    await page.evaluate(() => {
      const clickButton = (id) => document.getElementById(id).click();
      for (const dialog of document.querySelectorAll('dialog')) dialog.close();
      clickButton('dictionary');
      document.getElementById('entries').value = '';
      clickButton('dictionary-save');
      const { confirm } = window;
      window.confirm = () => true;
      clickButton('profile');
      document.getElementById('profile-erase')?.click();
      clickButton('profile-close');
      window.confirm = confirm;
      // An empty draft is not archived, so that the new one loads synchronously.
      document.getElementById('text').value = '';
      clickButton('new');
      for (const button of document.querySelectorAll('#messages .message > button:last-child')) button.click();
    });
    await waitForStoredDraft(page, '');
    if (text) await insertText(page, text);
    await getFindings(page);
    return page;
  };
}

export async function chooseFromMenu(page, selector) {
  await page.click('[popovertarget=more]');
  await page.click(selector);
}

export async function chooseFile(page, buttonSelector, name, contents) {
  const [chooser] = await Promise.all([page.waitForFileChooser(), page.click(buttonSelector)]);
  await chooser.accept([join(createDirectory({ [name]: contents }), name)]);
}

/** Opens a file by the button, and waits until the editor shows it. */
export async function openFile(page, name, contents) {
  await chooseFile(page, '#open', name, contents);
  await page.waitForFunction((expected) => document.getElementById('file-name').textContent === expected, {}, name);
}

export const dropFile = (page, selector, name, data) =>
  page.$eval(
    selector,
    (target, fileName, contents) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([typeof contents === 'string' ? contents : Uint8Array.from(contents)], fileName));
      target.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    },
    name,
    typeof data === 'string' ? data : [...data],
  );

/** Resolves with the name and the contents of the file that `action` downloads. `encoding: null` gives bytes. */
export async function captureDownload(page, action, { encoding = 'utf8' } = {}) {
  const downloadPath = createDirectory();
  const session = await page.browser().target().createCDPSession();
  await session.send('Browser.setDownloadBehavior', {
    behavior: 'allow',
    downloadPath,
    browserContextId: page.browserContext().id,
    eventsEnabled: true,
  });
  const completion = new Promise((resolve) =>
    session.on('Browser.downloadProgress', ({ state }) => state === 'completed' && resolve()),
  );
  await action();
  await completion;
  const [name, ...otherNames] = readdirSync(downloadPath);
  expect(otherNames).toEqual([]);
  return [name, readFileSync(join(downloadPath, name), { encoding })];
}

export async function saveDictionary(page, entries) {
  await page.click('#dictionary');
  await page.$eval('#entries', (field, text) => (field.value = text), entries);
  await page.click('#dictionary-save');
}

export const isFocusIn = (page, selector) => page.$eval(selector, (node) => node.contains(document.activeElement));

/** Sets the origin's real storage quota, in bytes. Without `quotaSize` it restores the default. */
export async function setQuota(page, url, quotaSize) {
  const session = await page.createCDPSession();
  await session.send('Storage.overrideQuotaForOrigin', { origin: new URL(url).origin, quotaSize });
}

/** The values in one of the database's stores. Byte arrays are omitted. */
export const readStoredValues = (page, storeName) =>
  page.evaluate(
    (name) =>
      new Promise((resolve) => {
        indexedDB.open('zhubi').onsuccess = ({ target: { result: db } }) => {
          db.transaction(name).objectStore(name).getAll().onsuccess = ({ target }) =>
            resolve(JSON.parse(JSON.stringify(target.result, (key, value) => (key === 'bytes' ? undefined : value))));
          db.close();
        };
      }),
    storeName,
  );

/** Waits until the stored draft has `text`. */
export const waitForStoredDraft = (page, text) =>
  page.waitForFunction(
    (expected) =>
      new Promise((resolve) => {
        indexedDB.open('zhubi').onsuccess = ({ target: { result: db } }) => {
          db.transaction('current').objectStore('current').get('draft').onsuccess = ({ target }) =>
            resolve(target.result?.text === expected);
          db.close();
        };
      }),
    { polling: 20 },
    text,
  );
