import { build } from 'vite';
import { describe, expect, it } from 'vitest';
import { pressUndo } from '../support/browser.ts';
import { BROWSERS, wrapInCheck, useSharedHost } from '../support/host.ts';
import { respondWithScript } from '../support/site.ts';
import { CORRECT_SENTENCE, MISSPELT_SENTENCE } from '../support/texts.ts';
import {
  CHECK,
  FIELD,
  getFindings,
  fixByMouse,
  getTextContent,
  getUnderlineBounds,
  getFieldValue,
  insertText,
} from '../support/user.ts';

async function buildApp(framework) {
  const rolldownOptions = { input: `test/components/hosts/${framework}.js` };
  const { output } = await build({
    configFile: false,
    publicDir: false,
    logLevel: 'error',
    build: { write: false, minify: false, rolldownOptions },
  });
  return respondWithScript(output[0].code);
}
const bundlesByFramework = {};
const bundleApp = (framework) => (bundlesByFramework[framework] ??= buildApp(framework));

const getCaret = (page) => page.$eval(FIELD, (field) => field.selectionStart);

describe.each(BROWSERS)('in %s, a fix', (browser) => {
  const openHost = useSharedHost(browser);

  it('is one step in the undo history, after what was typed', async () => {
    const page = await openHost(wrapInCheck('<textarea></textarea>'));
    await insertText(page, MISSPELT_SENTENCE);
    await getFindings(page);
    await fixByMouse(page);
    expect(await getFieldValue(page)).toBe(CORRECT_SENTENCE);
    await pressUndo(page);
    expect(await getFieldValue(page)).toBe(MISSPELT_SENTENCE);
    await pressUndo(page);
    expect(await getFieldValue(page)).toBe('');
  });

  it('leaves the caret with its text, when the suggestion is longer', async () => {
    const page = await openHost(
      wrapInCheck('<textarea>发个伊妹儿给我</textarea>', 'model="lite" dictionary="朱笔, 伊妹儿 -》 电子邮件"'),
    );
    await getFindings(page);
    await page.$eval(FIELD, (field) => field.setSelectionRange(6, 6));
    await page.$eval(CHECK, (check) => check.fix(check.findings[0]));
    expect([await getFieldValue(page), await getCaret(page)]).toEqual(['发个电子邮件给我', 7]);
  });

  it.each([
    ['停机维→停机维护', '停机维', '停机维护'],
    ['机维护→停机维护', '机维护', '停机维护'],
  ])('that keeps the text of its finding is applied only once: %s', async (rule, text, expected) => {
    const page = await openHost(wrapInCheck(`<textarea>${text}。</textarea>`, `model="lite" dictionary="${rule}"`));
    await getFindings(page);
    const outcomes = await page.$eval(CHECK, (check) => {
      const [finding] = check.findings;
      return [check.fix(finding), check.findings.length, check.fix(finding)];
    });
    expect([outcomes, await getFieldValue(page)]).toEqual([[true, 0, false], `${expected}。`]);
  });

  it('of many findings is one undo step, and what was ignored between them stays so', async () => {
    const text = `${MISSPELT_SENTENCE}\n\n  这家店的服务态渡很好。\t<b>&amp;\u00a0 \n${MISSPELT_SENTENCE}\n`;
    const page = await openHost(wrapInCheck('<textarea></textarea>'));
    await insertText(page, text);
    expect(await getFindings(page)).toHaveLength(3);
    await page.$eval(CHECK, (check) => {
      check.ignore(check.findings[1]);
      check.fixAll(check.findings);
    });
    expect([await getFieldValue(page), await getFindings(page)]).toEqual([text.replaceAll('己', '已'), []]);
    await pressUndo(page);
    expect(await getFieldValue(page)).toBe(text);
    expect(await getFindings(page)).toHaveLength(2);
  });

  it('is rejected if the text has changed, or would exceed maxlength', async () => {
    const page = await openHost(
      wrapInCheck('<textarea maxlength="5">发个伊妹儿</textarea>', 'model="lite" dictionary="伊妹儿→电子邮件"'),
    );
    await getFindings(page);
    const outcomes = await page.$eval(CHECK, (check) => {
      const [[finding], field] = [check.findings, check.firstElementChild];
      return [check.fix(finding), field.value, (field.value = '你好'), check.fix(finding), field.value];
    });
    expect(outcomes).toEqual([false, '发个伊妹儿', '你好', false, '你好']);
  });

  it.each(['react', 'vue'])('reaches %s’s state, and its own changes are checked', async (framework) => {
    const site = { routes: { '/app.js': await bundleApp(framework) } };
    const page = await openHost('<main></main><script type="module" src="/app.js"></script>', { site });
    await insertText(page, MISSPELT_SENTENCE);
    await getFindings(page);
    await fixByMouse(page);
    await expect.poll(() => getTextContent(page, 'output')).toBe(CORRECT_SENTENCE);
    expect(await getFieldValue(page)).toBe(CORRECT_SENTENCE);
    await pressUndo(page);
    expect(await getFindings(page)).toHaveLength(1);
    await page.click('#clear');
    expect([await getFindings(page), await getUnderlineBounds(page)]).toEqual([[], null]);
  });
});
