import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { EDITOR_LOADERS } from '../../src/examples/editors.ts';
import { saveScreenshot, useBrowser } from '../support/browser.ts';
import { readExample } from '../support/docs.ts';
import { createSmallStandard } from '../support/model-files.ts';
import { CORS, respondWithHtml, serveForTest } from '../support/site.ts';
import { CORRECT_SENTENCE, MISSPELT_SENTENCE } from '../support/texts.ts';
import {
  clickUnderline,
  getAllStates,
  getFindings,
  POPUP,
  SUGGESTION,
  getFieldValue,
  insertText,
} from '../support/user.ts';

const openPage = useBrowser();

it.each([
  ['embedding.md', 'One script tag'],
  ['embedding.md', 'A field that must not move'],
  ['embedding.md', 'Every field on the page'],
  ['api.md', 'The element'],
])('the example in %s under “%s” works, with the example styles', async (...section) => {
  const library = await serveForTest('dist/embed', { headers: CORS, routes: createSmallStandard().routes });
  const html = readExample(...section).replaceAll('https://example.com/zhubi/', library.url);
  const site = await serveForTest('test/components/hosts', {
    routes: { '/': respondWithHtml(`<style>${readExample('embedding.md', 'Styling')}</style>${html}`) },
  });
  const page = await openPage(site.url);
  await insertText(page, MISSPELT_SENTENCE);
  await getFindings(page);
  await clickUnderline(page);
  expect(
    await page.$eval(POPUP, (popup) => [getComputedStyle(popup).borderRadius, getComputedStyle(popup).boxShadow]),
  ).toEqual(['4px', 'none']);
  await page.click(SUGGESTION);
  expect(await getFieldValue(page)).toBe(CORRECT_SENTENCE);
});

it('the examples page checks every editor, and is not in the editor’s offline cache', async () => {
  const site = await serveForTest('dist/app');
  const page = await openPage(`${site.url}examples.html?model=lite`, {
    prepare: (newPage) => newPage.setViewport({ width: 1280, height: 1250 }),
  });
  const expectedStates = Array(Object.keys(EDITOR_LOADERS).length + 1).fill(expect.stringMatching(/^ready [1-9]/));
  await expect.poll(() => getAllStates(page)).toEqual(expectedStates);
  await page.$eval('.tox zhubi-check', (check) => check.next());
  await page.waitForSelector(POPUP, { visible: true });
  await saveScreenshot(page, 'examples');
  expect(readFileSync('dist/app/service-worker.js', 'utf8')).not.toMatch(/examples[./]/);
});
