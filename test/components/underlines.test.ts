import { describe, expect, it } from 'vitest';
import { saveScreenshot } from '../support/browser.ts';
import { BROWSERS, wrapInCheck, useSharedHost } from '../support/host.ts';
import { CORRECT_SENTENCE, MISSPELT_SENTENCE } from '../support/texts.ts';
import { FIELD, getFindings, getPixelBounds, getUnderlineBounds, insertText } from '../support/user.ts';

const STYLE =
  '<style>textarea, input { font: 16px/28px sans-serif; width: 300px; outline: 0 } textarea { height: 120px } ::selection { background: #00f; color: #f0f }</style>';
const FILLER = CORRECT_SENTENCE.repeat(5);
const createField = (text, style = '') =>
  wrapInCheck(`<textarea style="${style}" spellcheck="false">${text}</textarea>`);

/** The browser's own selection shows where the character is, independently of zhubi. */
async function expectUnderCharacter(page, scale = 1) {
  const selectCharacters = (length) =>
    page.$eval(
      FIELD,
      (field, extent) => {
        const { scrollTop, scrollLeft } = field;
        field.focus({ preventScroll: true });
        field.setSelectionRange(field.value.indexOf('己'), field.value.indexOf('己') + extent);
        field.scrollTo(scrollLeft, scrollTop);
      },
      length,
    );
  const underline = await getUnderlineBounds(page);
  await selectCharacters(1);
  const cell = await getPixelBounds(page, (_, green, blue) => blue - green > 150);
  const glyph = await getPixelBounds(page, (red, green, blue) => red > 150 && blue - green > 150);
  await selectCharacters(0);
  const gaps = {
    left: underline.left - cell.left,
    right: underline.right - cell.right,
    below: underline.top - glyph.bottom - 0.5 * scale,
  };
  expect(Math.max(...Object.values(gaps).map(Math.abs)), JSON.stringify(gaps)).toBeLessThanOrEqual(2);
}

describe.each(BROWSERS)('in %s, an underline lies within 2 px of its character', (browser) => {
  const openHost = useSharedHost(browser);
  async function openPage(body, options) {
    const page = await openHost(STYLE + body, options);
    expect(await getFindings(page)).toHaveLength(1);
    return page;
  }

  it.each([
    ['after emoji, Latin, tabs and spaces', createField(`😀👩‍👩‍👧 iPhone\t15  𠮷。\n\n${MISSPELT_SENTENCE}`)],
    [
      'beside a scrollbar',
      createField(
        `${CORRECT_SENTENCE}${CORRECT_SENTENCE}${CORRECT_SENTENCE}${MISSPELT_SENTENCE}${FILLER}${FILLER}`,
        'overflow-y: scroll; width: 283.5px',
      ),
    ],
    [
      'with borders, padding and spacing',
      createField(
        CORRECT_SENTENCE + MISSPELT_SENTENCE,
        'border: 7px solid; padding: 9px 21px; letter-spacing: 1px; text-align: center',
      ),
    ],
    [
      'in a fixed box',
      `<div style="position: fixed; right: 30px; bottom: 50px">${createField(MISSPELT_SENTENCE)}</div>`,
    ],
    [
      'under a CSS reset',
      `<style>:not(head, head *, style) { all: unset; display: block; box-sizing: border-box; padding: 3px } textarea { white-space: pre-wrap !important; font: 16px/28px sans-serif !important; width: 300px !important; height: 120px !important }</style>${createField(CORRECT_SENTENCE + CORRECT_SENTENCE + MISSPELT_SENTENCE)}`,
    ],
    ['in an input', wrapInCheck(`<input style="height: 50px" value="你好，${MISSPELT_SENTENCE}">`)],
    [
      'in a shadow root',
      `<div><template shadowrootmode="open">${STYLE}${createField(MISSPELT_SENTENCE)}</template></div>`,
    ],
    [
      'in a modal dialog',
      `<dialog>${createField(MISSPELT_SENTENCE)}</dialog><script>document.querySelector('dialog').showModal()</script>`,
    ],
    ['in dark mode', `<style>:root { color-scheme: dark }</style>${createField(MISSPELT_SENTENCE)}`],
    [
      'in an attached field',
      `<p><label>正文 <textarea>${MISSPELT_SENTENCE}</textarea></label></p><script type="module">import { attach } from 'LIBRARY/zhubi.js'; attach(document.querySelector('textarea'), { model: 'lite' })</script>`,
    ],
  ])('%s', async (_, body) => expectUnderCharacter(await openPage(body)));

  it('in a scaled and scrolled container, which also clips it', async () => {
    const box = 'transform: scale(1.5); transform-origin: 0 0; height: 150px; width: 400px; overflow: auto';
    const page = await openPage(
      `<div id="box" style="${box}"><div style="padding: 90px 20px 300px">${createField(CORRECT_SENTENCE + CORRECT_SENTENCE + MISSPELT_SENTENCE)}</div></div>`,
    );
    await page.$eval('#box', (element) => element.scrollBy(0, 70));
    await expectUnderCharacter(page, 1.5);
    await saveScreenshot(page, `scaled-${browser}`);
    await page.$eval('#box', (element) => element.scrollBy(0, 200));
    expect(await getUnderlineBounds(page)).toBeNull();
  });

  it('as the field scrolls, resizes, moves and zooms', async () => {
    const page = await openPage(`<p id="above"></p>${createField(`${FILLER}${FILLER}${MISSPELT_SENTENCE}${FILLER}`)}`);
    expect(await getUnderlineBounds(page)).toBeNull();
    await page.$eval(FIELD, (field) => field.scrollBy(0, 150));
    await expectUnderCharacter(page);
    await page.$eval(FIELD, (field) => Object.assign(field.style, { width: '237px', height: '420px' }));
    await expectUnderCharacter(page);
    await page.$eval('#above', (above) => (above.style.height = '33px'));
    await expectUnderCharacter(page);
    await page.evaluate(() => (document.body.style.zoom = 1.25));
    await expectUnderCharacter(page, 1.25);
  });

  it('far from where a field with hundreds of them was scrolled to', async () => {
    const page = await openHost(
      STYLE + createField(`${`${MISSPELT_SENTENCE}\n`.repeat(300)}${'\n'.repeat(40)}${MISSPELT_SENTENCE}`),
    );
    expect(await getFindings(page)).toHaveLength(301);
    await page.$eval(FIELD, (field) => field.scrollTo(0, field.scrollHeight));
    const [box, { bottom }] = [
      await getUnderlineBounds(page),
      await page.$eval(FIELD, (field) => field.getBoundingClientRect().toJSON()),
    ];
    expect(Math.abs(box.bottom - bottom)).toBeLessThan(40);
  });

  it('as lines are added, joined and removed above it', async () => {
    const page = await openPage(
      createField(`第一行\n\n第三行\n${MISSPELT_SENTENCE}\n最后一行`, 'height: 300px; text-indent: 2em'),
    );
    for (const [start, end, text] of [
      [0, 0, '新的一行\n\n'],
      [9, 11, ''],
      [0, 13, ''],
    ]) {
      await page.$eval(FIELD, (field, ...edit) => field.setRangeText(...edit), text, start, end);
      await page.$eval(FIELD, (field) => field.dispatchEvent(new Event('input')));
      await getFindings(page);
      await expectUnderCharacter(page);
    }
  });

  it('as an input scrolls sideways', async () => {
    const page = await openPage(wrapInCheck(`<input value="${FILLER}${MISSPELT_SENTENCE}">`));
    await page.focus(FIELD);
    await page.keyboard.press('End');
    await expectUnderCharacter(page);
  });

  it('while a re-check is pending', async () => {
    const page = await openPage(createField(MISSPELT_SENTENCE), { needsNewPage: true });
    // Delays the check, as a slow machine would.
    await page.evaluate(() => (Worker.prototype.postMessage = () => {}));
    await page.$eval(FIELD, (field) => field.setSelectionRange(0, 0));
    await insertText(page, '你好，');
    await expectUnderCharacter(page);
    expect(await page.$eval('zhubi-check', ({ status, findings }) => [status, findings[0].start])).toEqual([
      'checking',
      4,
    ]);
  });
});
