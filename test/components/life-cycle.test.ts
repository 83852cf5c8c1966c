import { describe, expect, it } from 'vitest';
import { BROWSERS, wrapInCheck, importLibrary, useHost, useSharedHost } from '../support/host.ts';
import { getLargestLitePath } from '../support/model-files.ts';
import { createUncachedText, CORRECT_SENTENCE, MISSPELT_SENTENCE } from '../support/texts.ts';
import {
  CHECK,
  getError,
  FIELD,
  getFindings,
  fixByMouse,
  NOTICE,
  getStatus,
  getTextContent,
  getUnderlineBounds,
  waitForDebounce,
  waitForStatus,
  insertText,
} from '../support/user.ts';

/** Keeps the number of running workers in `window.workers`. */
const countWorkers = (page) =>
  page.evaluateOnNewDocument(() => {
    window.workers = 0;
    window.Worker = class extends Worker {
      running = ++window.workers > 0;
      terminate() {
        if (this.running) window.workers--;
        this.running = false;
        super.terminate();
      }
    };
  });

describe.each(BROWSERS)('in %s, <zhubi-check>', (browser) => {
  const openHost = useSharedHost(browser);

  it('never lets an old result overwrite a newer one', async () => {
    const page = await openHost(wrapInCheck(), { needsNewPage: true });
    await getFindings(page);
    await page.$eval(FIELD, (field, text) => (field.value = text), createUncachedText(3000, MISSPELT_SENTENCE));
    await page.waitForFunction(() => document.querySelector('zhubi-check').findings.length > 5);
    await page.$eval(
      CHECK,
      (check, text) => {
        check.firstElementChild.value = text;
        check.addEventListener(
          'zhubi-findings',
          ({ detail }) => (window.maxFindingCount = Math.max(window.maxFindingCount ?? 0, detail.findings.length)),
        );
      },
      '这家店的服务态渡很好。',
    );
    expect(await getFindings(page)).toEqual(['7:渡→度']);
    expect(await page.evaluate(() => window.maxFindingCount)).toBe(1);
  });

  it('underlines what is typed while a long paste is still being checked', async () => {
    const page = await openHost(wrapInCheck());
    await getFindings(page);
    const pasted = createUncachedText(5000, CORRECT_SENTENCE);
    await page.$eval(FIELD, (field, text) => (field.value = text), pasted);
    await page.waitForSelector(NOTICE, { visible: true });
    await page.$eval(FIELD, (field) => field.setSelectionRange(field.value.length, field.value.length));
    await insertText(page, '\n这家店的服务态渡很好。');
    const isUnderlined = (check) => check.findings.some(({ text }) => text === '渡') && check.status;
    const status = await page.waitForFunction(isUnderlined, { polling: 20 }, await page.$(CHECK));
    expect(await status.jsonValue()).toBe('checking');
  });

  it('shares one worker between ten fields, and cleans up after removal', async () => {
    const page = await openHost(wrapInCheck().repeat(10), { prepare: countWorkers });
    await page.waitForFunction(() =>
      [...document.querySelectorAll('zhubi-check')].every(({ findings }) => findings?.length === 1),
    );
    expect([
      await page.evaluate(() => window.workers),
      page.library.requests.filter((path) => path === getLargestLitePath()).length,
    ]).toEqual([1, 1]);
    await page.$$eval('zhubi-check', (checks) => checks.forEach((check) => check.replaceWith(check.firstElementChild)));
    expect(await getUnderlineBounds(page)).toBeNull();
    expect(await page.$eval(FIELD, (field) => Object.hasOwn(field, 'value'))).toBe(false);
    await expect.poll(() => page.evaluate(() => window.workers)).toBe(0);
  });

  it('never reads a disabled, read-only or password field', async () => {
    const fields = ['disabled', 'readonly', 'type="password"', 'autocomplete="new-password"'].map((kind) =>
      wrapInCheck(`<input ${kind} value="${MISSPELT_SENTENCE}">`),
    );
    const page = await openHost(`${fields.join('')}<fieldset disabled>${wrapInCheck()}</fieldset>`, {
      prepare: countWorkers,
    });
    await waitForDebounce(page);
    expect(
      await page.$$eval('zhubi-check', (checks) => [window.workers, ...new Set(checks.map(({ status }) => status))]),
    ).toEqual([0, 'idle']);
    await page.$eval(FIELD, (field) => (field.disabled = false));
    expect(await getFindings(page)).toHaveLength(1);
    await page.$eval(FIELD, (field) => (field.readOnly = true));
    expect([await getStatus(page), await getUnderlineBounds(page)]).toEqual(['idle', null]);
  });

  it('leaves forms, labels, validation and layout as they were', async () => {
    const createForm = (field) =>
      `<form style="display: flex; gap: 9px; height: 99px"><label for="${field.match(/id="(\w+)/)[1]}">正文</label>${field}<button>好</button></form>`;
    const createTextarea = (id) => `<textarea id="${id}" name="text" required style="flex: 1"></textarea>`;
    const page = await openHost(createForm(wrapInCheck(createTextarea('ours'))) + createForm(createTextarea('plain')));
    const getFormStates = () =>
      page.$$eval('form', (forms) =>
        forms.map((formElement) => ({
          valid: formElement.checkValidity(),
          data: [...new FormData(formElement)],
          boxes: [...formElement.elements].map(({ offsetLeft, offsetWidth, offsetHeight }) => [
            offsetLeft,
            offsetWidth,
            offsetHeight,
          ]),
        })),
      );
    const [empty, plainEmpty] = await getFormStates();
    expect([empty, empty.valid]).toEqual([plainEmpty, false]);

    await page.click('label');
    await page.keyboard.type(MISSPELT_SENTENCE);
    await getFindings(page);
    await fixByMouse(page);
    await page.$eval('#plain', (field, text) => (field.value = text), CORRECT_SENTENCE);
    const [filled, plainFilled] = await getFormStates();
    expect([filled, page.url()]).toEqual([plainFilled, page.site.url]);

    await insertText(page, '这家店的服务态渡很好。');
    expect(await getFindings(page)).not.toEqual([]);
    await page.$eval('form', (formElement) => formElement.reset());
    await expect.poll(() => getFindings(page)).toEqual([]);
  });

  it('attaches to a field without moving it, and detaches', async () => {
    const page = await openHost(`<div><textarea>${MISSPELT_SENTENCE}</textarea><p>后面</p></div>`);
    const outcome = await (
      await importLibrary(page)
    ).evaluate(async ({ attach }) => {
      const field = document.querySelector('textarea');
      const received = new Promise((resolve) =>
        field.addEventListener('zhubi-findings', ({ detail }) => resolve(detail.findings.length)),
      );
      window.check = attach(field, { model: 'lite' });
      return [await received, field.parentNode.localName, field.nextSibling.localName];
    });
    expect(outcome).toEqual([1, 'div', 'p']);
    await page.evaluate(() => window.check.remove());
    expect(await getUnderlineBounds(page)).toBeNull();
  });
});

describe('<zhubi-check>', () => {
  const openHost = useHost();

  it('dispatches its events in order', async () => {
    const listen = `<script>received = []; for (const name of ['status', 'progress', 'findings', 'fix']) addEventListener('zhubi-' + name, ({ detail }) => received.push(detail.status ?? name))</script>`;
    const page = await openHost(listen + wrapInCheck());
    await getFindings(page);
    await fixByMouse(page);
    await getFindings(page);
    const received = (await page.evaluate(() => window.received)).filter((name, i, all) => name !== all[i - 1]);
    expect(received).toEqual([
      'checking',
      'loading',
      'progress',
      'checking',
      'findings',
      'ready',
      'findings',
      'checking',
      'fix',
      'ready',
    ]);
  });

  it('reports an invalid attribute and its valid values, and recovers when it is corrected', async () => {
    const page = await openHost(wrapInCheck(undefined, 'model="lite" sensitivity="max"'));
    await waitForStatus(page, 'error');
    expect(await getError(page)).toEqual({
      code: 'option',
      message: '"sensitivity" cannot be "max". Use one of: normal, low, high.',
    });
    expect(await getTextContent(page, NOTICE)).toBe('错别字检查没有完成');
    await page.$eval(CHECK, (check) => check.setAttribute('sensitivity', 'high'));
    expect(await getFindings(page)).toHaveLength(1);
  });

  it('binds to a field that replaces the previous one', async () => {
    const page = await openHost(wrapInCheck());
    await getFindings(page);
    await page.$eval(CHECK, (check) => (check.innerHTML = '<input value="这家店的服务态渡很好">'));
    expect(await getFindings(page)).toEqual(['7:渡→度']);
  });

  it('is collected once it is removed', async () => {
    const page = await openHost(wrapInCheck());
    await page.waitForFunction(() => document.querySelector('zhubi-check').status === 'ready');
    await page.evaluate(() => {
      window.removed = new WeakRef(document.querySelector('zhubi-check'));
      window.removed.deref().remove();
    });
    const session = await page.createCDPSession();
    await expect
      .poll(
        async () => (await session.send('HeapProfiler.collectGarbage'), page.evaluate(() => !window.removed.deref())),
        { interval: 1000 },
      )
      .toBe(true);
  });
});
