// A fix in the same task as a scripted change, in the editors that render asynchronously.
import { describe, expect, it } from 'vitest';
import { waitForPaint } from '../../support/browser.ts';
import { BROWSERS } from '../../support/host.ts';
import { getContent, mountEditor, useEditorsPage } from '../../support/rich-editors.ts';

const [FIRST, SECOND] = ['你好，我自己知道。', '他己经把报告交给经理了。'];
const HTML = `<p>${FIRST}</p><p>${SECOND}</p>`;

describe.each(BROWSERS)('in %s', (browser) => {
  const getPage = useEditorsPage(browser);

  /** Runs `change` and then `fix()` in one task. Returns the result of `fix()` and the content. */
  async function fixAfterChange(name, change) {
    const page = await getPage();
    expect(await mountEditor(page, name, HTML)).toEqual(['11:己→已']);
    const isFixed = await page.evaluate(`{
      const [finding] = check.findings;
      (${change})(window);
      check.fix(finding);
    }`);
    await waitForPaint(page);
    return [isFixed, await getContent(page)];
  }

  describe.each(['wangEditor', 'Lexical'])('%s', (name) => {
    it('rejects a fix whose paragraph has changed', async () => {
      const result = await fixAfterChange(name, ({ driver }) => driver.replace(1, 0, 0, '自己说'));
      expect(result).toEqual([false, `${FIRST}\n自己说${SECOND}`]);
    });

    it('rejects a fix whose characters are removed', async () => {
      const result = await fixAfterChange(name, ({ driver }) => driver.replace(1, 0, 11, '好'));
      expect(result).toEqual([false, `${FIRST}\n好。`]);
    });
  });

  it('applies a fix after a change to another paragraph of wangEditor', async () => {
    const result = await fixAfterChange('wangEditor', ({ driver }) => driver.replace(0, 0, 0, '喂，'));
    expect(result).toEqual([true, `喂，${FIRST}\n${SECOND.replace('己', '已')}`]);
  });

  it('rejects a fix whose paragraph has moved in wangEditor', async () => {
    const insertParagraph = ({ editor }) =>
      editor.apply({ type: 'insert_node', path: [1], node: { type: 'paragraph', children: [{ text: '自己' }] } });
    expect(await fixAfterChange('wangEditor', insertParagraph)).toEqual([false, `${FIRST}\n自己\n${SECOND}`]);
    const removeParagraph = ({ editor }) => editor.apply({ type: 'remove_node', path: [0], node: editor.children[0] });
    expect(await fixAfterChange('wangEditor', removeParagraph)).toEqual([false, SECOND]);
  });

  it('applies fixes in the headings, lists and tables of wangEditor', async () => {
    const page = await getPage();
    const html = `<h1>${SECOND}</h1><ul><li>a&nbsp; b，${SECOND}</li></ul><table><tbody><tr><td>${SECOND}<br></td></tr></tbody></table>`;
    await mountEditor(page, 'wangEditor', html, { dictionary: ['己经→已经'] });
    expect(await page.evaluate(() => window.check.fixAll(window.check.findings))).toBe(true);
    expect((await getContent(page)).match(/.经把/g)).toEqual(Array(3).fill('已经把'));
  });
});
