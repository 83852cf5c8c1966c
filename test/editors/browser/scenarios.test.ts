// The same scenarios for every editor, in every browser.
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { EDITOR_LOADERS } from '../../../src/examples/editors.ts';
import { pressKeys, pressUndo, waitForPaint } from '../../support/browser.ts';
import { BROWSERS } from '../../support/host.ts';
import {
  getContent,
  getUnderlinedTexts,
  getUnderlines,
  mountEditor,
  useEditorsPage,
  waitForFindings,
} from '../../support/rich-editors.ts';
import { CORRECT_SENTENCE, MISSPELT_SENTENCE } from '../../support/texts.ts';
import { getPixelBounds, POPUP, SUGGESTION } from '../../support/user.ts';

const EDITOR_NAMES = ['textarea', ...Object.keys(EDITOR_LOADERS)];
const PLAIN_TEXT_EDITORS = ['textarea', 'CodeMirror 6'];
const POLL = { interval: 20, timeout: 5000 };

/** Converts the notation of `getContent()`. */
const toHtml = (content) =>
  content
    .replace(/\[(.*?)\]/g, '<strong>$1</strong>')
    .replace(/\{(.*?)\}/g, '<a href="/link">$1</a>')
    .replace(/^.*$/gm, '<p>$&</p>')
    .replaceAll('\n', '');

const getGreenBounds = (page) => getPixelBounds(page, (red, green, blue) => green - Math.max(red, blue) > 70);
const pressRedo = (page) => pressKeys(page, process.platform === 'darwin' ? 'Meta+Shift+Z' : 'Control+Shift+Z');

/** An editor reads the new selection in a later task, and wangEditor up to 100 ms later. */
async function pressEnd(page) {
  await pressKeys(page, 'End');
  await waitForPaint(page);
  await page.waitForFunction(() => window.driver.hasReadSelection?.() ?? true);
}

/** Clicks the underlined text at `index`, at `ratio` of its width. */
async function clickUnderlinedText(page, index, ratio = 0.5) {
  const { x, y, width, height } = (await getUnderlines(page))[index];
  await page.mouse.click(x + width * ratio, y + height / 2);
  await page.waitForSelector(POPUP, { visible: true });
}

describe.each(BROWSERS)('in %s', (browser) => {
  const getPage = useEditorsPage(browser);

  describe.each(EDITOR_NAMES)('%s', (name) => {
    const expectContent = (page, content) =>
      expect
        .poll(() => getContent(page), POLL)
        .toBe(PLAIN_TEXT_EDITORS.includes(name) ? content.replace(/[[\]{}]/g, '') : content);

    it('underlines a word across markup, fixes it by mouse, and undoes the fix', async () => {
      const page = await getPage();
      expect(await mountEditor(page, name, toHtml('你好。\n他[己]经把{报告}交给经理了。'))).toEqual(['5:己→已']);
      const [[underline], painted] = [await getUnderlines(page), await getGreenBounds(page)];
      expect(underline.text).toBe('己');
      expect(Math.hypot(painted.left - underline.x, painted.bottom - underline.y - underline.height)).toBeLessThan(8);

      await page.evaluate(() => {
        window.received = [];
        window.driver.onChange(() => window.received.push('change'));
        window.check.addEventListener('zhubi-fix', ({ detail }) => window.received.push(detail.suggestion.text));
      });
      await clickUnderlinedText(page, 0);
      const popupBox = await (await page.$(POPUP)).boundingBox();
      expect(Math.hypot(popupBox.x - underline.x, popupBox.y - underline.y - underline.height)).toBeLessThan(16);
      await page.click(SUGGESTION);
      await expectContent(page, '你好。\n他[已]经把{报告}交给经理了。');
      expect((await page.evaluate(() => window.received)).sort()).toEqual(['change', '已']);
      expect(await getUnderlines(page)).toEqual([]);
      await pressUndo(page);
      await expectContent(page, '你好。\n他[己]经把{报告}交给经理了。');
      expect(await waitForFindings(page)).toEqual(['5:己→已']);
    });

    it('replaces, inserts and deletes in one undo step, and keeps what lies between', async () => {
      const page = await getPage();
      const original = `他己经把[报告]交给经理了。{甲乙}丙丁。\n${MISSPELT_SENTENCE}\n系统[停机维]。请{点点击}这里。`;
      const fixed = `他已经把[报告]交给经理了。{乙甲}丁丙。\n${MISSPELT_SENTENCE}\n系统[停机维护]。请{点击}这里。`;
      await mountEditor(page, name, toHtml(original), {
        dictionary: ['停机维→停机维护', '点点击→点击', '甲乙丙丁→乙甲丁丙'],
      });
      expect(await getUnderlinedTexts(page)).toEqual(['己', '甲乙丙丁', '己', '停机维', '点点击']);
      const isFixed = await page.evaluate(() => {
        window.check.ignore(window.check.findings[2]);
        return window.check.fixAll(window.check.findings);
      });
      expect(isFixed).toBe(true);
      await expectContent(page, fixed);
      expect(await page.evaluate(() => window.check.ignored)).toEqual([{ start: 19, end: 20 }]);
      await pressUndo(page);
      await expectContent(page, original);
      await pressRedo(page);
      await expectContent(page, fixed);
    });

    it('is reviewed by keyboard, and leaves the caret after a fix', async () => {
      const page = await getPage();
      await mountEditor(page, name, toHtml(`${MISSPELT_SENTENCE}\n发个伊妹儿给我。`), {
        dictionary: ['伊妹儿→电子邮件'],
      });
      await clickUnderlinedText(page, 0, 0.2);
      await pressKeys(page, 'Escape');
      await page.waitForSelector(POPUP, { hidden: true });
      await pressKeys(page, 'Alt+ArrowDown');
      await page.waitForSelector(POPUP, { visible: true });
      await pressKeys(page, 'ArrowUp', 'ArrowUp', 'Enter');
      expect(await getUnderlinedTexts(page)).toEqual(['伊妹儿']);
      await pressKeys(page, 'F8');
      await page.waitForSelector(POPUP, { visible: true });
      await pressKeys(page, 'Enter');
      await page.keyboard.type('X');
      await expectContent(page, `${MISSPELT_SENTENCE}\n发个电子邮件X给我。`);
      expect(await waitForFindings(page)).toEqual([]);
    });

    it('follows typing before and inside a finding, a paste, and its removal', async () => {
      const page = await getPage();
      await mountEditor(page, name, toHtml('发个伊妹儿给我。'), { dictionary: ['伊妹儿→电子邮件'] });
      await page.evaluate((value) => {
        const source = Object.assign(document.createElement('input'), { value });
        document.querySelector('main').appendChild(source).select();
        source.focus();
      }, MISSPELT_SENTENCE);
      await pressKeys(page, 'Control+c');
      await clickUnderlinedText(page, 0, 0.05);
      await page.keyboard.type('A');
      await expectContent(page, '发个A伊妹儿给我。');
      expect([await getUnderlinedTexts(page), await page.$(POPUP)]).toEqual([['伊妹儿'], null]);
      await clickUnderlinedText(page, 0, 0.35);
      await page.keyboard.type('B');
      await expectContent(page, '发个A伊B妹儿给我。');
      expect(await getUnderlinedTexts(page)).toEqual([]);
      await pressEnd(page);
      await pressKeys(page, 'Control+v');
      await expectContent(page, `发个A伊B妹儿给我。${MISSPELT_SENTENCE}`);
      expect(await waitForFindings(page)).toContain('11:己→已');

      await page.evaluate(() => {
        const { check } = window;
        if (check.field) check.remove();
        else check.querySelector('.editor').remove();
      });
      expect(
        await page.evaluate(() => [window.check.status, window.check.findings, CSS.highlights.get('zhubi')?.size ?? 0]),
      ).toEqual(['idle', [], 0]);
    });

    it('scrolls to a distant finding, and paints only those near it', async () => {
      const page = await getPage();
      const lines = [...Array(150).fill(MISSPELT_SENTENCE), ...Array(30).fill(CORRECT_SENTENCE), '发个伊妹儿给我。'];
      expect(await mountEditor(page, name, toHtml(lines.join('\n')), { dictionary: ['伊妹儿→电子邮件'] })).toHaveLength(
        151,
      );
      await waitForPaint(page);
      if (name !== 'textarea') expect((await getUnderlines(page)).length).toBeLessThan(100);
      await page.evaluate(() => window.check.previous());
      await page.waitForSelector(POPUP, { visible: true });
      await waitForPaint(page);
      const [underline, popupBox] = [(await getUnderlines(page)).at(-1), await (await page.$(POPUP)).boundingBox()];
      expect([underline.text, underline.y > 0 && underline.y < 300]).toEqual(['伊妹儿', true]);
      expect(Math.abs(popupBox.y - underline.y - underline.height)).toBeLessThan(16);
      await pressKeys(page, 'Enter');
      await expectContent(page, lines.join('\n').replace('伊妹儿', '电子邮件'));
    });

    it('does not disturb a composition', async () => {
      const page = await getPage();
      await mountEditor(page, name, toHtml(`${MISSPELT_SENTENCE}`));
      await clickUnderlinedText(page, 0);
      await pressEnd(page);
      const getState = () => page.evaluate(() => [window.check.status, window.check.findings.length]);
      if (browser === 'chrome') {
        const session = await page.createCDPSession();
        const compose = (text) =>
          session.send('Input.imeSetComposition', { text, selectionStart: text.length, selectionEnd: text.length });
        await compose('ta');
        if (name !== 'textarea')
          expect(await page.evaluate(() => window.check.fix(window.check.findings[0]))).toBe(false);
        await compose('ta ji');
        expect([await getState(), await getUnderlinedTexts(page)]).toEqual([['checking', 1], ['己']]);
        await session.send('Input.insertText', { text: MISSPELT_SENTENCE });
        await session.detach();
        await expectContent(page, MISSPELT_SENTENCE.repeat(2));
        expect(await waitForFindings(page)).toEqual(['1:己→已', '13:己→已']);
      } else {
        // Firefox's automation protocol has no input method, so only the events are simulated.
        const dispatch = (type) =>
          page.evaluate((eventType) => {
            const target = document.activeElement.contentDocument?.body ?? document.activeElement;
            target.dispatchEvent(new CompositionEvent(eventType, { bubbles: true, data: '' }));
          }, type);
        await dispatch('compositionstart');
        expect(await getState()).toEqual(['checking', 1]);
        await dispatch('compositionend');
        expect(await waitForFindings(page)).toEqual(['1:己→已']);
      }
    });

    it('never underlines or fixes the wrong characters under random scripted edits', async () => {
      const page = await getPage();
      // 自己 is correct, and has the same character as the error 己经.
      const content = Array(4).fill(`我自己知道，${MISSPELT_SENTENCE}`).join('\n');
      await mountEditor(page, name, toHtml(content), { dictionary: ['己经→已经'] });
      const step = fc.record({
        lineIndex: fc.nat(3),
        removedCount: fc.nat(1),
        clause: fc.constantFrom('我自己知道，', '他己经走了，', '好，', '𠮷😀，', '自己，'),
        position: fc.nat(9),
        fixes: fc.boolean(),
        // `check` makes the next edit happen while a check is in flight.
        wait: fc.constantFrom('task', 'check', 'check', 'result'),
      });
      const steps = await fc.sample(step, { numRuns: 16, seed: 18 + EDITOR_NAMES.indexOf(name) });
      const { violations, fixCount } = await page.evaluate(async (script) => {
        const { check, driver, getContent, getUnderlines, waitForFindings } = window;
        const waitForTask = () => new Promise((resolve) => setTimeout(resolve));
        const outcome = { violations: [], fixCount: 0 };
        const verify = (isValid, ...details) => isValid || outcome.violations.push(JSON.stringify(details));
        for (const [index, { lineIndex, removedCount, clause, position, fixes, wait }] of script.entries()) {
          const earlierFindings = check.findings;
          const clauses = getContent()
            .split('\n')
            [lineIndex].split(/(?<=，)/);
          const first = position % clauses.length;
          const getOffset = (count) => clauses.slice(0, Math.min(count, clauses.length - 1)).join('').length;
          driver.replace(lineIndex, getOffset(first), getOffset(first + removedCount), clause);
          // A new option starts a check without the debounce delay.
          await waitForTask();
          if (wait !== 'task') check.rules = index % 2 ? [] : undefined;
          await (wait === 'result' ? waitForFindings() : waitForTask());
          const before = getContent();
          const errors = check.findings.filter(({ text }) => text.includes('己'));
          for (const { start } of errors) verify(before.startsWith('己经', start), index, start, before);
          const underlined = getUnderlines().map(({ text }) => text);
          verify(String(underlined) === String(check.findings.map(({ text }) => text)), index, underlined);
          const finding = earlierFindings.filter(({ text }) => text.includes('己')).at(-1 - (position % 2));
          if (!fixes || !finding) continue;
          const isFixed = check.fix(finding);
          await waitForTask();
          const expected = isFixed ? `${before.slice(0, finding.start)}已经${before.slice(finding.start + 2)}` : before;
          verify(
            getContent() === expected && (!isFixed || before.startsWith('己经', finding.start)),
            index,
            before,
            getContent(),
          );
          outcome.fixCount += isFixed;
        }
        return outcome;
      }, steps);
      expect(violations).toEqual([]);
      expect(fixCount).toBeGreaterThan(0);
    });
  });
});
