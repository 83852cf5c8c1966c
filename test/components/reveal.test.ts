import { describe, expect, it } from 'vitest';
import { waitForPaint, pressKeys, saveScreenshot } from '../support/browser.ts';
import { BROWSERS, wrapInCheck, useSharedHost } from '../support/host.ts';
import { CORRECT_SENTENCE, MISSPELT_SENTENCE } from '../support/texts.ts';
import {
  clickUnderline,
  FIELD,
  getFindings,
  getFocusedTagName,
  POPUP,
  getUnderlineBounds,
  getFieldValue,
} from '../support/user.ts';

const TALL_FIELD = wrapInCheck(`<textarea rows="60" cols="40">${'\n'.repeat(55)}${MISSPELT_SENTENCE}</textarea>`);
const LAYOUTS = {
  container: `<div style="height: 150px; overflow: auto">${TALL_FIELD}</div>`,
  'nested-containers': `<div style="height: 900px"></div><div style="width: 250px; height: 200px; overflow: auto"><div style="margin: 300px; width: 200px; height: 150px; overflow: auto">${TALL_FIELD}</div></div>`,
  dialog: `<dialog style="height: 200px">${TALL_FIELD}</dialog><script>document.querySelector('dialog').showModal()</script>`,
  input: wrapInCheck(
    `<input style="height: 30px" value="${CORRECT_SENTENCE.repeat(6)}${MISSPELT_SENTENCE}${CORRECT_SENTENCE.repeat(3)}">`,
  ),
};

describe.each(BROWSERS)('in %s', (browser) => {
  const openHost = useSharedHost(browser);
  async function openAtStart(body) {
    const page = await openHost(body);
    await getFindings(page);
    await page.$eval(FIELD, (field) => (field.setSelectionRange(0, 0), field.focus({ preventScroll: true })));
    return page;
  }

  it.each(Object.keys(LAYOUTS))('F8 scrolls to a finding that is out of view: %s', async (layout) => {
    const page = await openAtStart(LAYOUTS[layout]);
    expect(await getUnderlineBounds(page)).toBeNull();
    await pressKeys(page, 'F8');
    const underline = await getUnderlineBounds(page);
    expect(underline).not.toBeNull();
    const popup = await (await page.waitForSelector(POPUP, { visible: true })).boundingBox();
    const gap = Math.min(Math.abs(popup.y - underline.bottom), Math.abs(popup.y + popup.height - underline.top));
    expect(gap).toBeLessThan(30);
    await saveScreenshot(page, `reveal-${layout}-${browser}`);

    await pressKeys(page, 'Escape');
    expect(await getUnderlineBounds(page)).toEqual(underline);
    await pressKeys(page, 'F8', 'Enter');
    await page.keyboard.type('|');
    expect(await getFieldValue(page)).toContain('他已|经把报告交给经理了。');
  });

  const SHORT_FIELD = wrapInCheck(`<textarea rows="3">${MISSPELT_SENTENCE}${'\n'.repeat(30)}</textarea>`);

  it('the popup is hidden while its character is scrolled out of the field', async () => {
    const page = await openAtStart(SHORT_FIELD);
    await clickUnderline(page);
    await page.$eval(FIELD, (field) => field.scrollBy(0, 200));
    await waitForPaint(page);
    expect(await (await page.$(POPUP)).isVisible()).toBe(false);
    await pressKeys(page, 'F8', 'Enter');
    expect(await getFieldValue(page)).toContain(CORRECT_SENTENCE);
  });

  it.each(['textarea', 'div'])('a focused popup returns the focus when the %s scrolls away', async (selector) => {
    const page = await openAtStart(
      `<div style="height: 150px; overflow: auto">${SHORT_FIELD}<p style="height: 900px"></p></div>`,
    );
    await pressKeys(page, 'F8');
    await page.$eval(selector, (element) => element.scrollBy(0, 200));
    await waitForPaint(page);
    expect([await page.$(POPUP), await getFocusedTagName(page)]).toEqual([null, 'textarea']);
    expect(await page.$eval(selector, ({ scrollTop }) => scrollTop)).toBe(200);
  });
});
