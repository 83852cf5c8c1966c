import { describe, expect, it } from 'vitest';
import { pressKeys, saveScreenshot } from '../support/browser.ts';
import { BROWSERS, wrapInCheck, expectAccessible, useSharedHost } from '../support/host.ts';
import { createWorkerRoutes } from '../support/site.ts';
import { CORRECT_SENTENCE, MISSPELT_SENTENCE } from '../support/texts.ts';
import {
  CHECK,
  clickUnderline,
  FIELD,
  getFindings,
  fixByMouse,
  getFocusedTagName,
  POPUP,
  SUGGESTION,
  getTextContent,
  getUnderlineBounds,
  getFieldValue,
  insertText,
} from '../support/user.ts';

const wrapInMain = (body) => `<main><h1>留言</h1>${body}</main>`;
const getStyle = (page, selector) =>
  page.$eval(selector, (node) => {
    const { color, backgroundColor, fontSize, letterSpacing, textTransform, borderRadius } = getComputedStyle(node);
    return { color, backgroundColor, fontSize, letterSpacing, textTransform, borderRadius };
  });

describe.each(BROWSERS)('in %s, the popup', (browser) => {
  const openHost = useSharedHost(browser);
  async function openPopup(body = wrapInCheck(), settings) {
    const page = await openHost(body, settings);
    await getFindings(page);
    await clickUnderline(page);
    return page;
  }
  const waitForClose = (page) => page.waitForSelector(POPUP, { hidden: true });

  it('does not block typing, and closes on Escape or a click elsewhere', async () => {
    const page = await openPopup();
    await pressKeys(page, 'Escape');
    await waitForClose(page);
    await clickUnderline(page);
    await page.mouse.click(600, 500);
    await waitForClose(page);
    await clickUnderline(page);
    await page.keyboard.type('1');
    await waitForClose(page);
    expect((await getFieldValue(page)).replace('1', '|')).toMatch(/^他(\|己|己\|)经/);
  });

  it('consumes the second click of a double click on a suggestion', async () => {
    const logEvents = `<script>events = []; for (const type of ['pointerdown', 'mousedown', 'click', 'dblclick', 'reset']) document.forms[0].addEventListener(type, ({ target }) => target.matches('textarea') || events.push(type))</script>`;
    const page = await openPopup(
      `<form>${wrapInCheck()}<br><button type="reset" style="width: 400px; height: 200px">重置</button></form>${logEvents}`,
    );
    const { x, y, height } = await (await page.$(SUGGESTION)).boundingBox();
    await page.mouse.click(x + 60, y + height - 4, { count: 2 });
    expect([await getFieldValue(page), await page.evaluate(() => window.events)]).toEqual([CORRECT_SENTENCE, []]);
    expect(await getFocusedTagName(page)).toBe('textarea');

    await page.waitForFunction(
      (...point) => document.elementFromPoint(...point).matches('button'),
      {},
      x + 60,
      y + height - 4,
    );
    await page.mouse.click(x + 60, y + height - 4);
    expect(await getFieldValue(page)).toBe(MISSPELT_SENTENCE);
  });

  it('works above a modal dialog that clips, and never closes it', async () => {
    const closeOnOutsideClick = `dialog.addEventListener('click', ({ target }) => target.matches('textarea') || dialog.close())`;
    const page = await openPopup(
      `<dialog id="dialog" style="overflow: hidden; padding: 0; translate: 9px">${wrapInCheck()}</dialog><script>dialog.showModal(); ${closeOnOutsideClick}</script>`,
    );
    await saveScreenshot(page, `dialog-${browser}`);
    await pressKeys(page, 'Escape');
    await waitForClose(page);
    await fixByMouse(page);
    expect([await getFieldValue(page), await page.$eval('dialog', ({ open }) => open)]).toEqual([
      CORRECT_SENTENCE,
      true,
    ]);
  });

  it('ignores the host’s styles, except custom properties and parts', async () => {
    const conflictingStyles =
      '<style>body { letter-spacing: 5px; text-transform: uppercase; font-size: 40px; color: lime } div, button, span { display: none !important }</style>';
    const page = await openPopup(conflictingStyles + wrapInCheck());
    expect(await getStyle(page, SUGGESTION)).toMatchObject({
      fontSize: '14px',
      letterSpacing: 'normal',
      textTransform: 'none',
      color: 'rgb(36, 32, 28)',
    });
    await page.addStyleTag({
      content: 'zhubi-check { --zhubi-color: red } zhubi-check::part(popup) { border-radius: 1px }',
    });
    expect(await getStyle(page, POPUP)).toMatchObject({ color: 'rgb(255, 0, 0)', borderRadius: '1px' });
  });

  it('is readable on a dark page', async () => {
    const page = await openPopup(
      `<style>:root { color-scheme: dark; background: #111 }</style>${wrapInMain(wrapInCheck())}`,
    );
    await saveScreenshot(page, `dark-${browser}`);
    await expectAccessible(page);
  });

  it('shows markup as text', async () => {
    const markup = '<img src=x onerror=window.hacked=true>';
    const page = await openHost(wrapInCheck('<textarea cols="70"></textarea>'));
    await page.$eval(CHECK, (check, entry) => (check.dictionary = [entry]), `危险→${markup}`);
    await insertText(page, `${markup}危险`);
    await getFindings(page);
    await clickUnderline(page);
    expect(await getTextContent(page, SUGGESTION)).toContain(markup);
    expect([await page.$('pierce/img'), await page.evaluate(() => window.hacked)]).toEqual([null, undefined]);
  });

  it('works from the keyboard alone', async () => {
    const page = await openHost(wrapInCheck(`<textarea>${MISSPELT_SENTENCE}这家店的服务态渡很好。</textarea>`));
    await getFindings(page);
    await page.$eval(FIELD, (field) => (field.focus(), field.setSelectionRange(0, 0)));
    const getPopupLabel = () => page.$eval(POPUP, (popup) => popup.ariaLabel);
    await pressKeys(page, 'F8', 'F8');
    expect(await getPopupLabel()).toBe('“渡”的修改建议');
    await pressKeys(page, 'Shift+F8');
    expect(await getPopupLabel()).toBe('“己”的修改建议');
    await pressKeys(page, 'Escape');
    await waitForClose(page);
    await pressKeys(page, 'Alt+ArrowDown', 'Enter');
    expect(await getFindings(page)).toEqual(['19:渡→度']);
    await pressKeys(page, 'F8', 'ArrowUp', 'ArrowUp', 'Enter');
    expect([await getFindings(page), await getUnderlineBounds(page)]).toEqual([[], null]);
    expect(await getFieldValue(page)).toBe(`${CORRECT_SENTENCE}这家店的服务态渡很好。`);
    expect(await getFocusedTagName(page)).toBe('textarea');
  });

  it.each([
    ['zh-CN', '已经 yǐ jīng 字形相近 两字外形相似，笔画有别', '发现 1 处'],
    ['zh-TW', '已经 yǐ jīng 字形相近 兩字外形相似，筆畫有別', '發現 1 處'],
    ['en', '已经 yǐ jīng similar shape The two look alike, but their strokes differ', '1 possible spelling error'],
  ])('is localized for %s, also for screen readers', async (lang, suggestion, count) => {
    const page = await openPopup(wrapInMain(wrapInCheck()), { lang });
    expect(await getTextContent(page, SUGGESTION)).toBe(suggestion);
    expect(await getTextContent(page, 'pierce/[role=status]')).toContain(count);
    await expectAccessible(page);
  });
});

describe('the popup', () => {
  const openHost = useSharedHost();

  it('works by touch, on a narrow screen', async () => {
    const prepare = (page) => page.setViewport({ width: 320, height: 500, hasTouch: true, isMobile: true });
    const page = await openHost(`<p style="text-align: right">${wrapInCheck()}`, { prepare });
    await getFindings(page);
    await clickUnderline(page, (x, y) => page.touchscreen.tap(x, y));
    const { x, width, height } = await (await page.$(SUGGESTION)).boundingBox();
    expect([x >= 0, x + width <= 320, height >= 44]).toEqual([true, true, true]);
    await page.tap(SUGGESTION);
    await expect.poll(() => getFieldValue(page)).toBe(CORRECT_SENTENCE);
  });

  it('consumes the second tap of a double tap on a suggestion', async () => {
    const prepare = (page) => page.setViewport({ width: 320, height: 500, hasTouch: true, isMobile: true });
    const button = '<button style="width: 300px; height: 200px" onclick="clickCount++">提交</button>';
    const page = await openHost(`<script>clickCount = 0</script>${wrapInCheck()}${button}`, { prepare });
    await getFindings(page);
    await clickUnderline(page, (x, y) => page.touchscreen.tap(x, y));
    const { x, y, height } = await (await page.$(SUGGESTION)).boundingBox();
    for (const drift of [0, 8]) await page.touchscreen.tap(x + 60 + drift, y + height - 10);
    expect([await getFindings(page), await page.evaluate(() => window.clickCount)]).toEqual([[], 0]);
  });

  it.each([
    ['zh-CN', ['漏字', '多字', '字序颠倒']],
    ['zh-TW', ['漏字', '多字', '字序顛倒']],
    ['en', ['missing character', 'extra character', 'wrong order']],
  ])('shows missing, extra and swapped characters in %s', async (lang, labels) => {
    // Dictionary rules produce the findings, and the worker relabels them, so that no model has to find them.
    const relabelFindings = () => {
      const postMessage = self.postMessage;
      self.postMessage = (message) => {
        for (const { text, suggestions } of message.findings ?? [])
          suggestions[0].reason = { 停机维: 'missing', 的的: 'extra', 受享: 'order' }[text];
        postMessage(message);
      };
    };
    const body = wrapInCheck(
      '<textarea>停机维，我的的书，受享</textarea>',
      'model="lite" dictionary="停机维→停机维护 的的→的 受享→享受"',
    );
    const page = await openHost(wrapInMain(`<label>正文${body}</label>`), {
      lang,
      library: { routes: createWorkerRoutes(relabelFindings) },
    });
    await getFindings(page);
    await page.$eval(FIELD, (field) => (field.focus(), field.setSelectionRange(0, 0)));
    const rows = [];
    for (const reason of ['missing', 'extra', 'order']) {
      await pressKeys(page, 'F8');
      await saveScreenshot(page, `popup-${reason}-${lang}`);
      rows.push(
        await page.$eval(SUGGESTION, (row) =>
          ['.word', 'del', 'b', '.reason'].map((part) => row.querySelector(part)?.textContent ?? ''),
        ),
      );
      await pressKeys(page, 'Enter');
    }
    expect(rows).toEqual([
      ['停机维护', '', '护', labels[0]],
      ['的的', '的', '', labels[1]],
      ['受享享受', '受享', '享受', labels[2]],
    ]);
    expect(await getFieldValue(page)).toBe('停机维护，我的书，享受');
  });

  it('gives a screen reader the focused suggestion', async () => {
    const page = await openHost(wrapInCheck());
    await getFindings(page);
    await page.focus(FIELD);
    await pressKeys(page, 'F8');
    const flattenNodes = (node) => [node, ...(node.children ?? []).flatMap(flattenNodes)];
    const focused = flattenNodes(await page.accessibility.snapshot()).find((node) => node.focused);
    expect(focused).toMatchObject({ role: 'button', name: '已经 yǐ jīng 字形相近 两字外形相似，笔画有别' });
  });

  it.each(['native underlines', 'the mirror'])('respects forced colours and reduced motion, with %s', async (path) => {
    const prepare = async (page) => {
      const features = [
        { name: 'forced-colors', value: 'active' },
        { name: 'prefers-reduced-motion', value: 'reduce' },
      ];
      await (await page.createCDPSession()).send('Emulation.setEmulatedMedia', { features });
      if (path === 'the mirror')
        await page.evaluateOnNewDocument(() => delete HTMLTextAreaElement.prototype.createValueRange);
    };
    const page = await openHost(wrapInCheck('<textarea style="caret-color: transparent; outline: 0"></textarea>'), {
      prepare,
    });
    await insertText(page, MISSPELT_SENTENCE);
    await getFindings(page);
    const captureField = async () => (await page.$(FIELD)).screenshot({ encoding: 'base64' });
    await page.$eval(FIELD, (field) => field.blur());
    const marked = await captureField();
    await page.$eval(CHECK, (check) => check.next());
    await saveScreenshot(page, `forced-colours-${path.split(' ').at(-1)}`);
    expect(await getStyle(page, POPUP)).toMatchObject({ color: 'rgb(0, 0, 0)', backgroundColor: 'rgb(255, 255, 255)' });
    expect(await page.$eval(POPUP, (popup) => popup.getAnimations({ subtree: true }).length)).toBe(0);
    await page.$eval(CHECK, (check) => (check.ignore(check.findings[0]), check.firstElementChild.blur()));
    expect(await captureField()).not.toBe(marked);
  });
});
