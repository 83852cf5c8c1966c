// Queries and user actions for <zhubi-check>.
import { PNG } from 'pngjs';
import { expect } from 'vitest';
import { MAX_DEBOUNCE_MS } from '../../src/editors/controller.ts';
import { waitForPaint } from './browser.ts';
import { formatFinding } from './texts.ts';

export const FIELD = 'pierce/textarea, input:not([type=checkbox], [type=file])';
export const CHECK = 'pierce/zhubi-check';
export const POPUP = 'pierce/[part=popup]';
export const NOTICE = 'pierce/[part~=notice]';
export const INDICATOR = 'pierce/[part~=indicator]';
export const MESSAGE = 'pierce/[part~=message]';
export const SUGGESTION = 'pierce/[part=suggestion]';

export const getFieldValue = (page) => page.$eval(FIELD, (field) => field.value);
export const getStatus = (page) => page.$eval(CHECK, (check) => check.status);
export const getError = (page) => page.$eval(CHECK, ({ error }) => ({ code: error?.code, message: error?.message }));
export const getTextContent = (page, selector) =>
  page.$eval(selector, (node) => node.textContent.replace(/\s+/g, ' ').trim());

export async function waitForStatus(page, expectedStatus, timeout = 90_000) {
  const check = await page.waitForSelector(CHECK);
  const hasStatusOrError = (element, status) => [status, 'error'].includes(element.status);
  await page.waitForFunction(hasStatusOrError, { timeout, polling: 20 }, check, expectedStatus);
  expect(await getStatus(page), (await getError(page)).message).toBe(expectedStatus);
}

/** Waits until a check that is scheduled would have started. Timers fire in order, however slow the machine is. */
export const waitForDebounce = (page) =>
  page.evaluate((delayMs) => new Promise((resolve) => setTimeout(resolve, delayMs)), MAX_DEBOUNCE_MS + 50);

/** The final findings, as `start:text→first suggestion`. */
export async function getFindings(page, timeout) {
  await waitForStatus(page, 'ready', timeout);
  return (await page.$eval(CHECK, (check) => check.findings)).map(formatFinding);
}

/** Inserts text at the caret in one step, as an input method or a paste does. */
export async function insertText(page, text) {
  await (await page.waitForSelector(FIELD)).focus();
  await page.evaluate((inserted) => document.execCommand('insertText', false, inserted), text);
}

/** The bounds of the pixels of one colour in a screenshot, or null if there are none. */
export async function getPixelBounds(page, matchesColor) {
  await waitForPaint(page);
  const { data, width } = PNG.sync.read(Buffer.from(await page.screenshot({ captureBeyondViewport: false })));
  const box = { left: Infinity, top: Infinity, right: -1, bottom: -1 };
  for (let pixel = 0; pixel < data.length / 4; pixel++) {
    if (!matchesColor(data[4 * pixel], data[4 * pixel + 1], data[4 * pixel + 2])) continue;
    const [x, y] = [pixel % width, Math.floor(pixel / width)];
    [box.left, box.top] = [Math.min(box.left, x), Math.min(box.top, y)];
    [box.right, box.bottom] = [Math.max(box.right, x + 1), Math.max(box.bottom, y + 1)];
  }
  return box.right < 0 ? null : box;
}

/** The bounds of the painted underlines, which are temporarily given a unique green. */
export async function getUnderlineBounds(page) {
  await page.evaluate(() => document.documentElement.style.setProperty('--zhubi-underline-color', '#0f0'));
  const box = await getPixelBounds(page, (red, green, blue) => green - Math.max(red, blue) > 70);
  await page.evaluate(() => document.documentElement.style.removeProperty('--zhubi-underline-color'));
  return box;
}

/** Clicks the character above the page's one underline. */
export async function clickUnderline(page, click = (x, y) => page.mouse.click(x, y)) {
  const box = await getUnderlineBounds(page);
  expect(box, 'an underline on the screen').not.toBeNull();
  await click((box.left + box.right) / 2, box.top - 6);
  await page.waitForSelector(POPUP, { visible: true });
}

export async function fixByMouse(page) {
  await clickUnderline(page);
  await page.click(SUGGESTION);
}

/** Clicks the first indicator, and waits for its message. */
export async function openNotice(page) {
  await page.waitForSelector('pierce/button[part~=indicator]', { visible: true });
  await waitForPaint(page);
  await page.click(INDICATOR);
  await page.waitForSelector(MESSAGE, { visible: true });
}

/** Opens the first indicator's message, and clicks the button whose text is `label`. */
export async function clickNoticeButton(page, label) {
  await openNotice(page);
  const findButton = (message, text) => [...message.children].find(({ textContent }) => textContent === text);
  await (await (await page.$(MESSAGE)).evaluateHandle(findButton, label)).click();
}

export const getFocusedTagName = (page) => page.evaluate(() => document.activeElement.localName);

/** `status findingCount` of every element on the page. */
export const getAllStates = (page) =>
  page.$$eval(CHECK, (checks) => checks.map(({ status, findings }) => `${status} ${findings?.length}`));
