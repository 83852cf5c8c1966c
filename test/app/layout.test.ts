import { describe, expect, it } from 'vitest';
import { saveScreenshot } from '../support/browser.ts';
import { chooseFromMenu, DESKTOP_VIEWPORT, dropFile, PHONE_VIEWPORT, useEditor } from '../support/editor.ts';
import { LIBREOFFICE_DOCX } from '../support/docx.ts';
import { expectAccessible } from '../support/host.ts';
import { createNumberedText, MISSPELT_SENTENCE } from '../support/texts.ts';
import { FIELD, getFindings, getTextContent } from '../support/user.ts';

const openEditor = useEditor();

/** The labels of the visible controls that extend past the left or right edge of their container or the screen. */
const getClippedControls = (page) =>
  page.$$eval('button, select, textarea', (controls) =>
    controls
      .filter((control) => {
        const { left, right, width } = control.getBoundingClientRect();
        const container = control.closest('dialog, [popover], aside, .message, body').getBoundingClientRect();
        return width > 0 && (left < Math.max(0, container.left) || right > Math.min(screen.width, container.right));
      })
      .map((control) => control.id || control.textContent),
  );

describe.each([
  ['desktop', 'light', DESKTOP_VIEWPORT],
  ['phone', 'dark', PHONE_VIEWPORT],
])('on a %s in %s mode', (device, colorScheme, viewport) => {
  const prepare = (page) => page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value: colorScheme }]);

  it('the editor fits the screen, and axe reports no violation', async () => {
    const page = await openEditor({ viewport, prepare, text: MISSPELT_SENTENCE });
    await chooseFromMenu(page, '#example');
    await expect.poll(() => getTextContent(page, '#file-name')).toBe('示例.txt');
    expect(await getFindings(page)).toContain('11:己→已');
    await saveScreenshot(page, `editor-${device}`);
    await expectAccessible(page);
    const pageSize = await page.$eval('html', ({ scrollWidth, scrollHeight }) => [scrollWidth, scrollHeight]);
    expect(pageSize).toEqual([viewport.width, viewport.height]);
    await page.click('#dictionary');
    await expectAccessible(page);
  });

  it('a message moves neither the text nor the list', async () => {
    const page = await openEditor({ viewport, prepare, text: createNumberedText(40, MISSPELT_SENTENCE) });
    await page.browserContext().overridePermissions(page.site.url, ['clipboard-sanitized-write']);
    await page.$eval(FIELD, (field) => (field.scrollTop = field.scrollHeight));
    const getPositions = () =>
      page.$$eval('#text, aside', (nodes) => nodes.map((node) => node.getBoundingClientRect().top - node.scrollTop));
    const expected = await getPositions();

    await page.click('#copy');
    await expect.poll(() => getTextContent(page, '#messages')).toContain('已复制');
    expect(await getPositions()).toEqual(expected);
    await dropFile(page, 'body', 'a.pdf', '%PDF-1.7');
    await page.waitForSelector('#messages [role=alert]');
    expect(await getPositions()).toEqual(expected);
    await page.click('#messages button');
    expect(await getPositions()).toEqual(expected);
  });
});

it.each([16, 32])('keeps every control on a narrow phone, with %i px text and a long file name', async (fontSize) => {
  const page = await openEditor({ viewport: { ...PHONE_VIEWPORT, width: 320 } });
  await page.addStyleTag({ content: `:root { font-size: ${fontSize}px }` });
  const name = 'a_very_long_file_name_'.repeat(5);
  await dropFile(page, 'body', `${name}.txt`, `${MISSPELT_SENTENCE}\r\n${MISSPELT_SENTENCE}`);
  await expect.poll(() => getFindings(page)).toHaveLength(2);
  await dropFile(page, 'body', `${name}.pdf`, '%PDF-1.7');
  await page.waitForSelector('#messages [role=alert]');
  await saveScreenshot(page, `editor-narrow-${fontSize}`);
  expect(await getClippedControls(page)).toEqual([]);
  // A click fails if the control cannot be scrolled into view, and misses if something covers it.
  await page.click('#ignore');
  expect(await getFindings(page)).toHaveLength(1);

  await page.click('[popovertarget=more]');
  expect(await getClippedControls(page)).toEqual([]);
  await page.click('#new');
  await expect.poll(() => getTextContent(page, '#file-name')).toBe('未命名.txt');
  await page.click('#dictionary');
  await saveScreenshot(page, `editor-narrow-dictionary-${fontSize}`);
  expect(await getClippedControls(page)).toEqual([]);
  await page.click('#dictionary-cancel');
  await chooseFromMenu(page, '#archive');
  await page.waitForSelector('#archive-dialog[open]');
  await saveScreenshot(page, `editor-narrow-archive-${fontSize}`);
  expect(await getClippedControls(page)).toEqual([]);
});

it('keeps every control on a narrow phone in English, with a Word document and a profile', async () => {
  const page = await openEditor({ viewport: { ...PHONE_VIEWPORT, width: 320 }, languages: ['en'] });
  await dropFile(page, 'body', 'manual.docx', LIBREOFFICE_DOCX);
  await page.locator('.suggestion.primary').click();
  await getFindings(page);
  await saveScreenshot(page, 'editor-narrow-english');
  expect(await getClippedControls(page)).toEqual([]);
  await page.click('[popovertarget=more]');
  await saveScreenshot(page, 'editor-narrow-menu');
  expect(await getClippedControls(page)).toEqual([]);
  await expectAccessible(page);
  await page.click('#profile');
  await saveScreenshot(page, 'editor-narrow-profile');
  expect(await getClippedControls(page)).toEqual([]);
  await expectAccessible(page);
});
