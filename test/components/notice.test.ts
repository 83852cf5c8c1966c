import { describe, expect, it } from 'vitest';
import { waitForPaint, pressKeys, saveScreenshot } from '../support/browser.ts';
import { BROWSERS, wrapInCheck, expectAccessible, useHost } from '../support/host.ts';
import { getLargestLitePath } from '../support/model-files.ts';
import { createBlockedRoute, respondWithStatus } from '../support/site.ts';
import { MISSPELT_SENTENCE } from '../support/texts.ts';
import {
  clickNoticeButton,
  FIELD,
  getFindings,
  getAllStates,
  getFocusedTagName,
  INDICATOR,
  MESSAGE,
  NOTICE,
  openNotice,
  getPixelBounds,
  getStatus,
  getTextContent,
  waitForStatus,
} from '../support/user.ts';

const MANIFEST_PATH = '/models/lite/manifest.json';
const withMissingManifest = () => ({ library: { routes: { [MANIFEST_PATH]: respondWithStatus(404) } } });
const restoreManifest = (page) => delete page.library.routes[MANIFEST_PATH];
const emulatePhone = (page) => page.setViewport({ width: 360, height: 560, hasTouch: true, isMobile: true });

const STYLE = `<style>textarea, input { color: #00f; font-size: 16px; caret-color: transparent; box-sizing: border-box }</style>`;
const LAYOUTS = {
  form: (attributes) =>
    `<form style="width: 320px"><label for="text">留言</label>${wrapInCheck(`<textarea id="text" style="display: block; width: 100%; height: 90px">${MISSPELT_SENTENCE}</textarea>`, attributes)}<div style="text-align: right"><button>提交</button></div></form>`,
  'chat-bar': (attributes) =>
    `<form style="position: fixed; inset: auto 0 0; display: flex; gap: 4px; padding: 4px">${wrapInCheck(`<input style="flex: 1; height: 36px" value="${MISSPELT_SENTENCE}">`, attributes)}<button>发送</button></form>`,
  'dense-form': (attributes) =>
    `<form style="display: grid; width: 320px"><button>上一步</button>${wrapInCheck(`<textarea style="height: 90px">${MISSPELT_SENTENCE}</textarea>`, attributes)}<button disabled style="pointer-events: none">提交</button></form><style>form { overflow: hidden }</style>`,
  'full-form': (attributes) =>
    `<form style="display: grid; width: 320px; overflow: hidden"><button>上一步</button>${wrapInCheck(`<input value="${MISSPELT_SENTENCE.repeat(3)}" style="padding: 5px">`, attributes)}<button>提交</button></form>`,
};

/** The notice is in the viewport, overlaps no button, and hides none of the field's text. */
async function expectUnobstructed(page) {
  await page.waitForSelector(NOTICE, { visible: true });
  await waitForPaint(page);
  const getRect = (element) => element.getBoundingClientRect().toJSON();
  const notice = await page.$eval(NOTICE, getRect);
  const obstacles = await Promise.all((await page.$$('form button')).map((button) => button.evaluate(getRect)));
  await page.$eval(NOTICE, (element) => (element.style.opacity = '0'));
  obstacles.push(await getPixelBounds(page, (red, _, blue) => blue - red > 150));
  await page.$eval(NOTICE, (element) => (element.style.opacity = ''));
  const overlapsNotice = ({ left, right, top, bottom }) =>
    left < notice.right && right > notice.left && top < notice.bottom && bottom > notice.top;
  expect(obstacles.filter(overlapsNotice)).toEqual([]);
  expect(await (await page.$(NOTICE)).isIntersectingViewport({ threshold: 0.99 })).toBe(true);
}

describe.each(BROWSERS)('in %s, the notice', (browser) => {
  const openHost = useHost(browser);
  const prepare = browser === 'chrome' ? emulatePhone : undefined;

  it.each(Object.keys(LAYOUTS))('of an error covers neither text nor controls in a %s', async (layout) => {
    const page = await openHost(STYLE + LAYOUTS[layout](), { ...withMissingManifest(), prepare });
    await waitForStatus(page, 'error');
    await expectUnobstructed(page);
    await saveScreenshot(page, `notice-${layout}-${browser}`);
  });

  it('moves away from a control that appears later', async () => {
    const page = await openHost(
      `${STYLE}<form>${wrapInCheck()}<br><button hidden style="width: 200px">提交</button></form>`,
      withMissingManifest(),
    );
    await waitForStatus(page, 'error');
    await expectUnobstructed(page);
    await page.$eval('button', (button) => (button.hidden = false));
    await waitForPaint(page);
    await expectUnobstructed(page);
  });

  it('keeps an indicator after it is closed, from which the user can retry', async () => {
    const page = await openHost(`<main><h1>留言</h1>${wrapInCheck()}</main>`, withMissingManifest());
    await openNotice(page);
    await saveScreenshot(page, `notice-open-${browser}`);
    await expectAccessible(page);
    await pressKeys(page, 'Escape');
    await page.waitForSelector(MESSAGE, { hidden: true });
    await page.$eval(FIELD, (field) => (field.style.marginLeft = '200px'));
    await clickNoticeButton(page, '关闭');
    expect([await page.$(MESSAGE), await getTextContent(page, INDICATOR)]).toEqual([null, '错别字检查没有完成']);

    restoreManifest(page);
    await page.$eval(FIELD, (field) => (field.style.marginLeft = '400px'));
    await clickNoticeButton(page, '重试');
    expect([await getFindings(page), await page.$(NOTICE)]).toEqual([['1:己→已'], null]);
  });

  it('returns the focus to the field after Enter on Retry', async () => {
    const page = await openHost(wrapInCheck(), withMissingManifest());
    await (await page.waitForSelector('pierce/button[part~=indicator]', { visible: true })).focus();
    restoreManifest(page);
    await pressKeys(page, 'Enter', 'Enter');
    expect([await getFindings(page), await getFocusedTagName(page)]).toEqual([['1:己→已'], 'textarea']);
  });
});

describe('the notice', () => {
  const openHost = useHost();

  it.each(['form', 'chat-bar'])('of an offer lets a tap reach the submit button of a %s', async (layout) => {
    const page = await openHost(STYLE + LAYOUTS[layout]('download="ask"'), { prepare: emulatePhone });
    await getFindings(page);
    await expectUnobstructed(page);
    await page.$eval('form', (form) => (form.onsubmit = () => !(window.isSubmitted = true)));
    await page.tap('form button');
    await page.waitForFunction(() => window.isSubmitted);
    await page.tap(INDICATOR);
    await page.waitForSelector(MESSAGE, { visible: true });
    await saveScreenshot(page, `offer-${layout}`);
  });

  it('of progress covers neither text nor controls', async () => {
    const routes = { [getLargestLitePath()]: createBlockedRoute().route };
    await expectUnobstructed(
      await openHost(STYLE + LAYOUTS['chat-bar'](), { library: { routes }, prepare: emulatePhone }),
    );
  });

  it.each([
    ['zh-CN', '检查错别字所需的文件下载失败，请确认网络后重试。'],
    ['zh-TW', '檢查錯別字所需的檔案下載失敗，請確認網路後重試。'],
    ['en', 'Spelling was not checked because a download failed.'],
  ])('is one sentence in %s, and the detail is logged once for all fields', async (lang, sentence) => {
    const logs = [];
    const prepare = (page) => page.on('console', (message) => logs.push(message.text()));
    const page = await openHost(wrapInCheck().repeat(2), { ...withMissingManifest(), lang, prepare });
    await expect.poll(() => getAllStates(page)).toEqual(['error 0', 'error 0']);
    await openNotice(page);
    expect(
      await page.$eval(MESSAGE, (message) => [...message.querySelectorAll('p')].map((p) => p.textContent)),
    ).toEqual([sentence]);
    expect(await getTextContent(page, 'pierce/[role=status]')).toBe(sentence);
    expect(logs.filter((text) => text.startsWith('zhubi'))).toEqual([expect.stringMatching(/manifest\.json.*404/)]);
  });
});

describe('after a failure, every field on the page recovers', () => {
  const openHost = useHost();

  it.each([
    ['Retry is clicked in one', (page) => clickNoticeButton(page, '重试')],
    ['one receives the focus', (page) => page.focus(FIELD)],
    ['the browser is back online', (page) => page.setOfflineMode(true).then(() => page.setOfflineMode(false))],
  ])('when %s', async (_, triggerRetry) => {
    const page = await openHost(`<p>${wrapInCheck()}</p>`.repeat(3), withMissingManifest());
    await expect.poll(() => getAllStates(page)).toEqual(Array(3).fill('error 0'));
    restoreManifest(page);
    expect(await getStatus(page)).toBe('error');
    await triggerRetry(page);
    await expect.poll(() => getAllStates(page)).toEqual(Array(3).fill('ready 1'));
  });
});
