import { expect, it } from 'vitest';
import { waitForPaint } from '../../support/browser.ts';
import { getUnderlines, mountEditor, useEditorsPage } from '../../support/rich-editors.ts';
import { MISSPELT_SENTENCE } from '../../support/texts.ts';

const getPage = useEditorsPage('chrome');

it('paints every finding in the viewport, and few others, through scrolls and deletions', async () => {
  const page = await getPage();
  await mountEditor(page, 'contenteditable', `<p>${MISSPELT_SENTENCE}</p>`.repeat(300));
  for (const [scrollDelta, removedCount] of [
    [200, 0],
    [200, 0],
    [200, 0],
    [5000, 0],
    [-400, 1],
    [0, 60],
    [20_000, 0],
    [0, 60],
  ]) {
    await page.evaluate(
      (top, count) => {
        for (const paragraph of [...window.editor.children].slice(0, count)) paragraph.remove();
        window.editor.scrollBy({ top });
      },
      scrollDelta,
      removedCount,
    );
    await page.evaluate(async () => void (await window.waitForFindings()));
    await waitForPaint(page);
    await waitForPaint(page);
    const visibleTops = await page.$$eval('main p', (paragraphs) =>
      paragraphs
        .map((paragraph) => paragraph.getBoundingClientRect().top)
        .filter((top) => top > 0 && top < innerHeight),
    );
    const underlines = await getUnderlines(page);
    expect(visibleTops.filter((top) => !underlines.some(({ y }) => Math.abs(y - top) < 15))).toEqual([]);
    expect(underlines.length).toBeLessThan(4 * visibleTops.length + 40);
  }
});
