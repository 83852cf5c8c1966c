import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { FAST_WEBGPU_ARGUMENTS, saveScreenshot, pressUndo } from '../support/browser.ts';
import { useLocalizedBrowser } from '../support/editor.ts';
import { serve } from '../support/site.ts';
import {
  CHECK,
  clickUnderline,
  FIELD,
  getFindings,
  SUGGESTION,
  getTextContent,
  getUnderlineBounds,
  getFieldValue,
} from '../support/user.ts';

const [MISSPELT_SENTENCE, CORRECTED] = ['他己经回家了。', '他已经回家了。'];
const TIMEOUT_MS = 600_000;

let site;
beforeAll(async () => (site = await serve('dist/app')));
afterAll(() => site.close());

describe.each([
  { browser: 'chrome', backend: 'wasm', args: [] },
  { browser: 'firefox', backend: 'wasm', args: [] },
  { browser: 'chrome', backend: 'webgpu', args: FAST_WEBGPU_ARGUMENTS },
])('the editor in $browser on $backend', ({ browser, backend, args }) => {
  const openPage = useLocalizedBrowser(browser, args);

  it(
    'underlines a typed error, fixes it on a click, and reverts the fix on undo',
    { timeout: TIMEOUT_MS },
    async () => {
      // A software adapter is used only on request.
      const page = await openPage(backend === 'webgpu' ? `${site.url}?backend=webgpu` : site.url);
      await page.type(FIELD, MISSPELT_SENTENCE);
      expect(await getFindings(page, TIMEOUT_MS)).toEqual(['1:己→已']);
      expect(await page.$eval(CHECK, ({ info }) => info)).toMatchObject({ model: 'standard', backend });

      await clickUnderline(page);
      expect(await getTextContent(page, SUGGESTION)).toBe('已经 yǐ jīng 字形相近 两字外形相似，笔画有别');
      await saveScreenshot(page, `editor-${browser}-${backend}`);
      await page.click(SUGGESTION);
      expect(await getFieldValue(page)).toBe(CORRECTED);
      expect(await getFindings(page, TIMEOUT_MS)).toEqual([]);
      expect(await getUnderlineBounds(page)).toBeNull();

      await pressUndo(page);
      expect(await getFieldValue(page)).toBe(MISSPELT_SENTENCE);
      expect(await getFindings(page, TIMEOUT_MS)).toEqual(['1:己→已']);
    },
  );
});
