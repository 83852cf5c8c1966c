import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { pressUndo } from '../../support/browser.ts';
import { BROWSERS } from '../../support/host.ts';
import { getUnderlinedTexts, mountEditor, useEditorsPage, waitForFindings } from '../../support/rich-editors.ts';

const RULES = { dictionary: ['甲乙→丙丁'] };
const getHtml = (page) => page.evaluate(() => window.editor.innerHTML);

describe.each(BROWSERS)('in %s, a contenteditable element', (browser) => {
  const getPage = useEditorsPage(browser);

  it('has words that span inline markup, and not blocks or skipped content', async () => {
    const page = await getPage();
    const checked = [
      '<b>甲</b>乙',
      '<a href="/甲乙"><i>甲</i></a><!-- comment --><span>乙</span>',
      '甲\uFEFF\u2060乙',
      '<ruby>甲<rt>jiǎ</rt></ruby>乙',
      '甲<span class="ProseMirror-widget" contenteditable="false">张三</span>乙',
      '<span lang="zh-TW">甲乙</span>',
      '<div contenteditable="false">甲乙<div contenteditable="true">甲乙</div></div>',
    ];
    const skipped = [
      '甲<br>乙',
      '<p>甲</p><p>乙</p>',
      '甲<ul><li>乙</li></ul>',
      '<table><tr><td>甲</td><td>乙</td></tr></table>',
      '甲<span style="display: block">乙</span>',
      '甲<img alt="">乙',
      '甲<code>x</code>乙',
      '<code>甲乙</code><pre>甲乙</pre>',
      '<span class="mention">甲乙</span><span data-type="mention">甲乙</span>',
      '<span contenteditable="false">甲乙</span>',
      '<span spellcheck="false"><b>甲乙</b></span>',
      '<span lang="ja">甲乙</span>',
      '<span hidden>甲乙</span>',
      '<a href="/">https://example.com/wiki/甲乙</a>',
    ];
    const html = [...skipped, ...checked].map((content) => `<div>${content}</div>`).join('\n  ');
    await mountEditor(page, 'contenteditable', html, RULES);
    const lineIndexes = await page.evaluate(() =>
      [...CSS.highlights.get('zhubi')].map((range) =>
        [...window.editor.children].findIndex((line) => line.contains(range.startContainer)),
      ),
    );
    expect(lineIndexes.sort((a, b) => a - b)).toEqual(checked.map((_, index) => skipped.length + index));
  });

  it('is not touched by underlines, and keeps each character’s markup in a fix', async () => {
    const page = await getPage();
    const html = '<p><a href="/">甲</a><span data-comment="1">乙</span>，<b>甲<i>乙</i></b></p>';
    await mountEditor(page, 'contenteditable', html, RULES);
    expect([await getHtml(page), await getUnderlinedTexts(page)]).toEqual([html, ['甲乙', '甲乙']]);
    await page.evaluate(() => window.check.fixAll(window.check.findings));
    expect(await getHtml(page)).toBe(html.replaceAll('甲', '丙').replaceAll('乙', '丁'));
    await pressUndo(page);
    expect(await getHtml(page)).toBe(html);
  });

  it('keeps a suggestion that looks like markup as text', async () => {
    const page = await getPage();
    await mountEditor(page, 'contenteditable', '<p>甲乙</p>', { dictionary: ['甲乙→<b>丙</b>'] });
    await page.evaluate(() => window.check.fixAll(window.check.findings));
    expect(await getHtml(page)).toBe('<p>&lt;b&gt;丙&lt;/b&gt;</p>');
  });

  it('follows changes to markup alone, and stops while it is read-only', async () => {
    const page = await getPage();
    await mountEditor(page, 'contenteditable', '<p>好，甲乙</p>', RULES);
    await page.evaluate(() => (window.editor.innerHTML = '<p><b>好，甲</b>乙</p>'));
    expect(await getUnderlinedTexts(page)).toEqual(['甲乙']);
    await page.evaluate(() => (window.editor.firstChild.spellcheck = false));
    expect(await getUnderlinedTexts(page)).toEqual([]);
    await page.evaluate(() => window.editor.firstChild.removeAttribute('spellcheck'));
    expect(await waitForFindings(page)).toEqual(['2:甲乙→丙丁']);
    await page.evaluate(() => (window.editor.contentEditable = 'false'));
    expect([await page.evaluate(() => window.check.status), await getUnderlinedTexts(page)]).toEqual(['idle', []]);
    await page.evaluate(() => (window.editor.contentEditable = 'plaintext-only'));
    expect(await waitForFindings(page)).toEqual(['2:甲乙→丙丁']);
  });

  it('has the same text after random mutations as when it is read afresh, and offsets that round-trip', async () => {
    const page = await getPage();
    const fragment = fc.constantFrom(
      '甲',
      '乙𠮷',
      '\uFEFF',
      ' ',
      '\n',
      '<br>',
      '<b>丙</b>',
      '<p>丁</p>',
      '<p></p>',
      '<code>戊</code>',
    );
    const mutation = fc.record({
      type: fc.constantFrom('insert', 'insert', 'edit', 'remove', 'move', 'hide'),
      index: fc.nat(99),
      html: fc.array(fragment, { minLength: 1, maxLength: 4 }).map((fragments) => fragments.join('')),
    });
    const findViolation = async (mutations) => {
      await window.unmountEditor();
      const root = Object.assign(document.createElement('div'), { contentEditable: 'true', innerHTML: '<p>己</p>' });
      document.querySelector('main').append(root);
      const model = new window.TextModel(root, () => {});
      for (const { type, index, html } of mutations) {
        const elements = [root, ...root.querySelectorAll('p, b')];
        const element = elements[index % elements.length];
        if (type === 'insert' || element === root)
          element.insertAdjacentHTML(index % 2 ? 'afterbegin' : 'beforeend', html);
        else if (type === 'edit') element.firstChild?.insertData?.(0, '庚');
        else if (type === 'hide') element.hidden = !element.hidden;
        else element.remove();
        if (type === 'move' && element !== root) {
          await Promise.resolve(model.text);
          element.append('辛');
          root.prepend(element);
        }
        const freshModel = new window.TextModel(root, () => {});
        freshModel.dispose();
        if (model.text !== freshModel.text) return [model.text, freshModel.text];
        for (const { 0: character, index: start } of model.text.matchAll(/\p{sc=Han}/gu)) {
          const [span] = model.getNodeSpans({ start, end: start + character.length });
          const offsets = [span.start, span.end].map((offset) => model.getOffset(span.node, offset) - start);
          if (span.node.data.slice(span.start, span.end) !== character || String(offsets) !== `0,${character.length}`)
            return [root.innerHTML, start, offsets];
        }
      }
      model.dispose();
      return null;
    };
    await fc.assert(
      fc.asyncProperty(fc.array(mutation, { minLength: 10, maxLength: 30 }), async (mutations) => {
        expect(await page.evaluate(findViolation, mutations)).toBeNull();
      }),
      { numRuns: 30 },
    );
  });
});
