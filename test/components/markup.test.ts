import { describe, expect, it } from 'vitest';
import { BROWSERS, wrapInCheck, useSharedHost } from '../support/host.ts';
import { CORRECT_SENTENCE, MISSPELT_SENTENCE } from '../support/texts.ts';
import {
  CHECK,
  getError,
  FIELD,
  getFindings,
  getAllStates,
  NOTICE,
  getStatus,
  getUnderlineBounds,
} from '../support/user.ts';

const TEXTAREA = `<textarea>${MISSPELT_SENTENCE}</textarea>`;

describe.each(BROWSERS)('in %s, <zhubi-check>', (browser) => {
  const openHost = useSharedHost(browser);

  it('reports an editor that it cannot check, checks the other field, and recovers when the editor is removed', async () => {
    const listener = `<script>addEventListener('zhubi-error', ({ detail }) => (window.errorCode = detail.error.code))</script>`;
    const page = await openHost(listener + wrapInCheck(`${TEXTAREA}<div class="cm-content" contenteditable>好</div>`));
    await expect.poll(() => getAllStates(page)).toEqual(['error 1']);
    expect(await getError(page)).toEqual({ code: 'option', message: expect.stringContaining('zhubi/codemirror') });
    expect(await page.evaluate(() => window.errorCode)).toBe('option');
    await page.waitForSelector(NOTICE, { visible: true });
    await page.$eval('.cm-content', (editor) => editor.remove());
    expect(await getFindings(page)).toEqual(['1:己→已']);
  });

  it('ignores fields that the user cannot edit, and those of a nested element', async () => {
    const auxiliaryFields = `<input readonly><input type="password"><input style="display: none"><textarea aria-hidden="true"></textarea>`;
    const page = await openHost(wrapInCheck(auxiliaryFields + TEXTAREA + wrapInCheck()));
    await expect.poll(() => getAllStates(page)).toEqual(['ready 1', 'ready 1']);
  });

  it('never reads a revealed password', async () => {
    const password = wrapInCheck(`<input type="password" value="${MISSPELT_SENTENCE}">`);
    const attached = `<input id="attached" type="password" value="${MISSPELT_SENTENCE}"><script type="module">import { attach } from 'LIBRARY/zhubi.js'; attach(document.querySelector('#attached'), { model: 'lite' })</script>`;
    const page = await openHost(
      `${password}${password}${wrapInCheck(`<input name="user[password]" value="${MISSPELT_SENTENCE}">`)}${attached}`,
    );
    await page.evaluate((value) => {
      const [toggled, replaced, , attachedField] = document.querySelectorAll('input');
      toggled.type = attachedField.type = 'text';
      replaced.replaceWith(Object.assign(document.createElement('input'), { value }));
      for (const check of document.querySelectorAll('zhubi-check')) check.sensitivity = 'high';
    }, MISSPELT_SENTENCE);
    await page.type('input', '好');
    expect(await getAllStates(page)).toEqual(Array(4).fill('idle 0'));
  });

  it('updates its findings synchronously after setRangeText()', async () => {
    const page = await openHost(wrapInCheck());
    await getFindings(page);
    const editAndGetState = (check, ...edit) => {
      check.firstElementChild.setRangeText(...edit);
      return [check.status, check.findings.map(({ start }) => start)];
    };
    expect(await page.$eval(CHECK, editAndGetState, '你好，', 0, 0)).toEqual(['checking', [4]]);
    await getFindings(page);
    expect(await page.$eval(CHECK, editAndGetState, '已', 4, 5)).toEqual(['checking', []]);
    expect([await getFindings(page), await getUnderlineBounds(page)]).toEqual([[], null]);
    await page.$eval(CHECK, (check) => check.replaceWith(check.firstElementChild));
    expect(await page.$eval(FIELD, (field) => Object.hasOwn(field, 'setRangeText'))).toBe(false);
  });

  it('resumes checking when a composition ends without compositionend', async () => {
    const page = await openHost(wrapInCheck(`<textarea>${CORRECT_SENTENCE}</textarea>`));
    const endings = [
      (field, text) => (field.value += text),
      (field, text) => document.execCommand('insertText', false, text),
      (field) =>
        field.dispatchEvent(
          Object.defineProperty(new InputEvent('input', { isComposing: true }), 'inputType', {
            value: 'insertFromComposition',
          }),
        ),
      (field) => field.dispatchEvent(new FocusEvent('blur')),
    ];
    for (const [index, endComposition] of endings.entries()) {
      await getFindings(page);
      await page.$eval(FIELD, (field) => {
        field.focus();
        field.setSelectionRange(99, 99);
        field.dispatchEvent(new CompositionEvent('compositionstart'));
      });
      expect(await getStatus(page)).toBe('checking');
      await page.$eval(FIELD, endComposition, MISSPELT_SENTENCE);
      expect(await getFindings(page, 15_000)).toHaveLength(Math.min(index + 1, 2));
    }
  });
});
