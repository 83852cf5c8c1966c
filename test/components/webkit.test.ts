import { mkdirSync, writeFileSync } from 'node:fs';
import { By, Key } from 'selenium-webdriver';
import { expect, it } from 'vitest';
import { wrapInCheck } from '../support/host.ts';
import { installDebianPackages, isDebian } from '../support/install-browsers.ts';
import { CORS, respondWithHtml, serveForTest, respondWithStatus } from '../support/site.ts';
import { CORRECT_SENTENCE, MISSPELT_SENTENCE } from '../support/texts.ts';
import { getUnderlineBounds } from '../support/user.ts';
import { launchWebKit } from '../support/webkit.ts';

// Debian is the only platform on which the tests can install a WebKit driver.
it.runIf(isDebian())(
  'in WebKit, the element reports a failure, retries, checks, fixes and undoes',
  { timeout: 600_000 },
  async () => {
    installDebianPackages({ WebKitWebDriver: 'webkit2gtk-driver', Xvfb: 'xvfb' });
    const library = await serveForTest('dist/embed', {
      headers: CORS,
      routes: { '/worker.js': respondWithStatus(404) },
    });
    const head = `<html lang="zh-CN"><script type="module" src="${library.url}zhubi.js"></script>`;
    const site = await serveForTest('test/components/hosts', {
      routes: { '/': respondWithHtml(head + wrapInCheck()) },
    });
    const driver = await launchWebKit();
    const getState = () =>
      driver.executeScript(() => {
        const { status, error, findings, firstElementChild } = document.querySelector('zhubi-check');
        return { status, error: error?.code ?? null, findingCount: findings?.length, value: firstElementChild.value };
      });
    const expectState = (state) => expect.poll(getState).toMatchObject(state);
    const saveScreenshot = async (name) => {
      mkdirSync('test/screenshots', { recursive: true });
      writeFileSync(`test/screenshots/${name}-webkit.png`, await driver.takeScreenshot(), 'base64');
    };

    await driver.get(site.url);
    await expectState({ status: 'error', error: 'download' });
    await saveScreenshot('notice');
    delete library.routes['/worker.js'];
    await driver.findElement(By.css('textarea')).click();
    await expectState({ status: 'ready', findingCount: 1 });
    const page = {
      evaluate: (script) => driver.executeScript(script),
      screenshot: async () => Buffer.from(await driver.takeScreenshot(), 'base64'),
    };
    expect(await getUnderlineBounds(page)).not.toBeNull();

    await driver.actions().sendKeys(Key.F8).perform();
    await saveScreenshot('popup');
    await driver.actions().sendKeys(Key.ENTER).perform();
    await expectState({ status: 'ready', findingCount: 0, value: CORRECT_SENTENCE });
    // WebKitGTK leaves the Ctrl+Z binding to the application.
    await driver.executeScript(() => document.execCommand('undo'));
    await expectState({ status: 'ready', findingCount: 1, value: MISSPELT_SENTENCE });
  },
);
