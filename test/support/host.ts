// Host pages, which load zhubi from another origin.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { expect } from 'vitest';
import { useBrowser, useSharedPage } from './browser.ts';
import { CORS, respondWithHtml, serveForTest } from './site.ts';
import { MISSPELT_SENTENCE } from './texts.ts';

/** Chromium draws underlines itself. Firefox needs the mirror. */
export const BROWSERS = ['chrome', 'firefox'];

export const wrapInCheck = (
  field = `<textarea aria-label="正文">${MISSPELT_SENTENCE}</textarea>`,
  attributes = 'model="lite"',
) => `<zhubi-check ${attributes}>${field}</zhubi-check>`;

const createHostHtml = (body, libraryUrl, lang = 'zh-CN') =>
  `<html lang="${lang}"><title>Host</title><meta name="viewport" content="width=device-width"><link rel="icon" href="/icon">` +
  `<script type="module" src="${libraryUrl}zhubi.js"></script>${body.replaceAll('LIBRARY/', libraryUrl)}`;

/** Returns a function that opens a page with `body` in it. `library` and `site` set up the two servers. */
export function useHost(browser = 'chrome', args = []) {
  const openPage = useBrowser(browser, args);
  return async function openHost(body, { library: librarySettings, site: siteSettings, lang, ...pageOptions } = {}) {
    const library = await serveForTest('dist/embed', { headers: CORS, ...librarySettings }, pageOptions.addCleanup);
    const site = await serveForTest(
      'test/components/hosts',
      typeof siteSettings === 'function' ? siteSettings(library.url) : siteSettings,
      pageOptions.addCleanup,
    );
    site.routes['/'] = respondWithHtml(createHostHtml(body, library.url, lang));
    return Object.assign(await openPage(site.url, pageOptions), {
      library,
      site,
      openTab: (sharesStorageWith) => openPage(site.url, { sharesStorageWith }),
    });
  };
}

/**
 * Like useHost(), but each test gets a new document in one page, where `lite` stays loaded. Globals persist, so a test
 * that changes them passes `needsNewPage`. That or any other option but `lang` opens a new page.
 */
export function useSharedHost(browser = 'chrome') {
  const openNewHost = useHost(browser);
  const getSharedPage = useSharedPage(async (pageOptions) => {
    const page = await openNewHost('', pageOptions);
    const library = await importLibrary(page);
    await library.evaluate(async ({ createChecker }) => void (await createChecker({ model: 'lite' })));
    return page;
  });
  return async function openHost(body, { lang, ...options } = {}) {
    if (Object.keys(options).length > 0) return openNewHost(body, { lang, ...options });
    const page = await getSharedPage();
    await page.setContent(`<!doctype html>${createHostHtml(body, page.library.url, lang)}`);
    await page.evaluate(() => scrollTo(0, 0));
    return page;
  };
}

/** A handle on the exports of zhubi.js. As source text, or the test runner would rewrite the import. */
export const importLibrary = (page) => page.evaluateHandle(`import('${page.library.url}zhubi.js')`);

export async function expectAccessible(page) {
  await page.evaluate(readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8'));
  const { violations, passes } = await page.evaluate(() => window.axe.run());
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)).toEqual([]);
  expect(passes.length).toBeGreaterThan(10);
}
