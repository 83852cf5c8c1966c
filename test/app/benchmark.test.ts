import { expect, it } from 'vitest';
import { saveScreenshot, useBrowser } from '../support/browser.ts';
import { serveForTest } from '../support/site.ts';

const openPage = useBrowser();

it('gives a report that names the device and holds none of the text', async () => {
  const page = await openPage(`${(await serveForTest('dist/app')).url}benchmark.html`);
  await page.$eval('textarea', (field) => (field.value = '机密文件己经寄出去了。'));
  await page.click('button');
  const report = await (await page.waitForSelector('pre', { visible: true })).evaluate((pre) => pre.textContent);
  expect(report).toMatch(/Adapter: none.*\| standard \| wasm \| int8 \| \d+ \| \d+ \| 1 \|.*\| lite \|/s);
  expect(report).not.toMatch(/\p{Script=Han}/u);
  await saveScreenshot(page, 'benchmark');
});
