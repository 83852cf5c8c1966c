import { describe, expect, it } from 'vitest';
import { wrapInCheck, useHost } from '../support/host.ts';
import { MISSPELT_SENTENCE } from '../support/texts.ts';
import {
  clickUnderline,
  FIELD,
  getFindings,
  getPixelBounds,
  POPUP,
  getStatus,
  getFieldValue,
  waitForDebounce,
} from '../support/user.ts';

const PAGE = `<style>textarea { font-size: 20px; color: #00f; width: 500px; caret-color: transparent }</style>${wrapInCheck()}`;

/** Keeps the texts that are sent for checking in `window.checkedTexts`. */
function recordChecks() {
  const post = Worker.prototype.postMessage;
  window.checkedTexts = [];
  Worker.prototype.postMessage = function (message) {
    if (message.type === 'check') window.checkedTexts.push(message.text);
    post.call(this, message);
  };
}
const getTextPixelBounds = (page) => getPixelBounds(page, (red, _, blue) => blue - red > 150);

// Only Chromium lets a test drive a real composition, so the mirror is tested there too.
describe.each(['native underlines', 'the mirror'])('with %s, an input method', (path) => {
  const openHost = useHost();
  async function openPage() {
    const prepare = (page) =>
      path === 'the mirror' && page.evaluateOnNewDocument(() => delete HTMLTextAreaElement.prototype.createValueRange);
    const page = await openHost(PAGE, { prepare });
    await getFindings(page);
    await page.evaluate(recordChecks);
    const session = await page.createCDPSession();
    const setComposition = (text) =>
      session.send('Input.imeSetComposition', { text, selectionStart: text.length, selectionEnd: text.length });
    return { page, session, setComposition };
  }

  it('is visible and uninterrupted while it composes, and is checked when it ends', async () => {
    const { page, session, setComposition } = await openPage();
    const before = await getTextPixelBounds(page);
    await page.$eval(FIELD, (field) => (field.focus(), field.setSelectionRange(99, 99)));
    await setComposition('fuwu');
    await waitForDebounce(page);
    await setComposition('fuwu taidu');
    expect((await getTextPixelBounds(page)).right).toBeGreaterThan(before.right + 60);
    expect([await getFieldValue(page), await getStatus(page)]).toEqual([`${MISSPELT_SENTENCE}fuwu taidu`, 'checking']);

    await session.send('Input.insertText', { text: '这家店的服务态渡很好' });
    expect(await getFindings(page)).toEqual(['1:己→已', '19:渡→度']);
    expect(await page.evaluate(() => window.checkedTexts)).toEqual([`${MISSPELT_SENTENCE}这家店的服务态渡很好`]);
  });

  it('does not stop checking when a script replaces the value during a composition', async () => {
    const { page, setComposition } = await openPage();
    await page.focus(FIELD);
    await setComposition('nihao');
    await page.$eval(FIELD, (field, text) => (field.value = text), `你好，${MISSPELT_SENTENCE}`);
    expect(await getFindings(page, 15_000)).toEqual(['4:己→已']);
  });

  it('keeps all of its keys, and closes the popup', async () => {
    const { page, session, setComposition } = await openPage();
    await clickUnderline(page);
    await setComposition('ni');
    await page.waitForSelector(POPUP, { hidden: true });
    await page.evaluate(() =>
      addEventListener('keydown', (event) => (window.keys ??= []).push([event.key, event.defaultPrevented])),
    );
    const keys = ['Enter', '1', ' ', 'Escape', 'ArrowDown', 'F8'];
    for (const key of keys)
      await session.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key, windowsVirtualKeyCode: 229 });
    expect(await page.evaluate(() => window.keys)).toEqual(keys.map((key) => [key, false]));
    expect([await page.$(POPUP), await getFieldValue(page)]).toEqual([null, expect.stringContaining('己')]);
  });
});

describe('in firefox', () => {
  const openHost = useHost('firefox');

  it('checking pauses between the events of a composition, and the mirror hides nothing', async () => {
    const page = await openHost(PAGE);
    await getFindings(page);
    await page.evaluate(recordChecks);
    const before = await getTextPixelBounds(page);
    const dispatchComposition = (type) =>
      page.$eval(FIELD, (field, name) => field.dispatchEvent(new CompositionEvent(name)), type);
    await page.$eval(FIELD, (field) => field.setSelectionRange(99, 99));
    await dispatchComposition('compositionstart');
    await page.$eval(FIELD, (field) => {
      // The prototype's method, because a real composition bypasses the instance.
      HTMLTextAreaElement.prototype.setRangeText.call(field, 'nihao');
      field.dispatchEvent(new InputEvent('input', { isComposing: true }));
    });
    await waitForDebounce(page);
    expect((await getTextPixelBounds(page)).right).toBeGreaterThan(before.right + 30);
    expect(await page.evaluate(() => window.checkedTexts)).toEqual([]);
    await dispatchComposition('compositionend');
    expect(await getFindings(page)).toHaveLength(1);
  });
});
