import { describe, expect, it } from 'vitest';
import { waitForPaint, pressKeys, saveScreenshot, pressUndo } from '../support/browser.ts';
import { chooseFromMenu, CURRENT_ROW, PHONE_VIEWPORT, saveDictionary, useSharedEditor } from '../support/editor.ts';
import { BROWSERS } from '../support/host.ts';
import { createNumberedText, MISSPELT_SENTENCE } from '../support/texts.ts';
import { CHECK, FIELD, getFindings, getTextContent, getFieldValue, insertText } from '../support/user.ts';

const TEXT = `${MISSPELT_SENTENCE}\n请用帐号登录。\n我们己经完成了任务。`;
const SPAN_EDIT_TEXT = '停机维。\n我的的书。\n受享生活。';
const SPAN_EDIT_RULES = '停机维→停机维护\n的的→的\n受享→享受';

describe.each(BROWSERS)('in %s, the findings list', (browser) => {
  const openEditor = useSharedEditor(browser);

  async function openWithRules(text = TEXT, rules = '帐号→账号') {
    const page = await openEditor({ text });
    await saveDictionary(page, rules);
    await getFindings(page);
    return page;
  }

  it('tracks the caret', async () => {
    const page = await openWithRules();
    expect([await getTextContent(page, 'aside h2'), await getTextContent(page, '#count')]).toEqual([
      '3 处疑似错别字',
      '29 字',
    ]);
    await page.$eval(FIELD, (field) => (field.focus(), field.setSelectionRange(14, 14)));
    await expect.poll(() => getTextContent(page, CURRENT_ROW)).toBe('请用帐账号登录。');
  });

  it('navigates, ignores and fixes by keyboard, once for a held key', async () => {
    const page = await openWithRules();
    await page.focus(CURRENT_ROW);
    await pressKeys(page, 'ArrowDown', 'Delete');
    expect(await getTextContent(page, CURRENT_ROW)).toContain('请用');
    await page.keyboard.down('Enter');
    await page.keyboard.down('Enter');
    await page.keyboard.up('Enter');
    expect(await getFieldValue(page)).toBe(TEXT.replace('帐', '账'));
    expect(await page.evaluate(() => document.activeElement.textContent)).toContain('我们己');
  });

  it('fixes identical findings in one undo step', async () => {
    const page = await openWithRules();
    await page.click('#fix-identical');
    expect(await getFieldValue(page)).toBe(TEXT.replaceAll('己', '已'));
    await pressUndo(page);
    expect(await getFieldValue(page)).toBe(TEXT);
  });

  it('fixes the findings with a probability of at least 0.95 in one undo step', async () => {
    const page = await openWithRules();
    await page.$eval(CHECK, (check) => {
      for (const [index, probability] of [0.95, 1, 0.94].entries())
        check.findings[index].suggestions[0].probability = probability;
      document.querySelector('zhubi-findings-list').requestUpdate();
    });
    await page.click('#fix-confident');
    expect(await getFieldValue(page)).toBe(TEXT.replace('己', '已').replace('帐', '账'));
    await pressUndo(page);
    expect(await getFieldValue(page)).toBe(TEXT);
  });

  it.each(['.suggestion.primary', '#ignore'])('resolves one finding for a double click on %s', async (selector) => {
    const page = await openEditor({ text: createNumberedText(3, MISSPELT_SENTENCE) });
    await page.focus(CURRENT_ROW);
    await pressKeys(page, 'Home');
    await page.click(selector, { count: 2 });
    expect(await getFindings(page)).toHaveLength(2);
  });

  it('shows the characters that an insertion, a deletion and a swap change', async () => {
    const page = await openWithRules(SPAN_EDIT_TEXT, SPAN_EDIT_RULES);
    const rows = await page.$$eval('.context', (nodes) =>
      nodes.map((row) => ['.before', 'del', 'ins', '.after'].map((part) => row.querySelector(part)?.textContent ?? '')),
    );
    expect(rows).toEqual([
      ['停机维', '', '护', '。'],
      ['我的', '的', '', '书。'],
      ['', '受享', '享受', '生活。'],
    ]);
    await page.focus(CURRENT_ROW);
    await pressKeys(page, 'Home', 'ArrowDown');
    expect(await getTextContent(page, '.suggestion.primary')).toBe('删去“的”');
    await saveScreenshot(page, `editor-edit-types-${browser}`);
  });

  it('applies an insertion once, although its anchor word is unchanged', async () => {
    const page = await openWithRules(SPAN_EDIT_TEXT, SPAN_EDIT_RULES);
    await page.focus(CURRENT_ROW);
    await pressKeys(page, 'Home', 'Enter', 'Enter', 'Enter');
    expect(await getFieldValue(page)).toBe('停机维护。\n我的书。\n享受生活。');
  });

  it('keeps a finding ignored while the text around it changes', async () => {
    const page = await openEditor({ text: MISSPELT_SENTENCE });
    await page.click('#ignore');
    await page.$eval(FIELD, (field) => field.setSelectionRange(0, 1));
    await insertText(page, '小王和我');
    await page.$eval(FIELD, (field) => field.setSelectionRange(7, 9));
    await insertText(page, '文件');
    expect(await getFindings(page)).toEqual([]);
    await chooseFromMenu(page, '#unignore');
    expect(await getFindings(page)).toEqual(['4:己→已']);
  });

  it('does not call the text clean when every finding is ignored', async () => {
    const page = await openEditor({ text: MISSPELT_SENTENCE });
    await page.click('#ignore');
    await expect.poll(() => getTextContent(page, 'aside h2')).toBe('已忽略 1 处疑似错别字');
    await page.click('#restore-ignored');
    expect(await getFindings(page)).toEqual(['1:己→已']);
  });

  it('scrolls the text to a distant finding, and renders one page of rows', async () => {
    const page = await openEditor({ text: createNumberedText(120, MISSPELT_SENTENCE) });
    await page.focus(CURRENT_ROW);
    await pressKeys(page, 'Home');
    expect(await page.$eval(FIELD, ({ scrollTop }) => scrollTop)).toBe(0);
    expect(await page.$$eval('.context', (rows) => rows.length)).toBe(50);
    expect(await getTextContent(page, 'li:last-child')).toBe('后面还有 70 处');
    await page.click('li:last-child button');
    expect(await getTextContent(page, CURRENT_ROW)).toContain('第51条');
    expect(await page.$eval(FIELD, ({ scrollTop }) => scrollTop)).toBeGreaterThan(1000);
  });
});

describe('the findings list on a phone', () => {
  const openEditor = useSharedEditor();

  it('resolves one finding for a double tap', async () => {
    const page = await openEditor({ text: createNumberedText(12, MISSPELT_SENTENCE), viewport: PHONE_VIEWPORT });
    await page.focus(CURRENT_ROW);
    await pressKeys(page, 'Home');
    const { x, y } = await (await page.$('.suggestion.primary')).clickablePoint();
    const session = await page.createCDPSession();
    // Explicit timestamps keep the taps 100 ms apart on a slow machine.
    const startTime = Date.now() / 1000;
    for (const [index, type] of ['touchStart', 'touchEnd', 'touchStart', 'touchEnd'].entries()) {
      await session.send('Input.dispatchTouchEvent', {
        type,
        touchPoints: [{ x, y }],
        timestamp: startTime + index * 0.05,
      });
      await waitForPaint(page);
    }
    expect(await getFindings(page)).toHaveLength(11);
  });
});
