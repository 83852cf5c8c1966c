import { buildRoutes } from '../support/bundle.ts';
import { respondWithHtml, serve } from '../support/site.ts';
import { computeMedian } from './harness.ts';
import { lengthenText } from './texts.ts';
import { traceMainThread } from './trace.ts';

export const KEYS = [...'经过几个星期的反复讨论和认真细致的调查研究'];
const PAGE = '<html lang="zh-CN"><main spellcheck="false"></main><script type="module" src="/page.js"></script>';

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** Medians over the keys of the main thread's CPU time: until the key is painted, and then until the findings are final. */
export async function typeKeys(call, page) {
  const [keyTimes, resultTimes] = [[], []];
  for (const key of KEYS) {
    const typeKey = async () => {
      await page.keyboard.sendCharacter(key);
      await call('waitForPaint');
      await page.evaluate(() => console.timeStamp('painted'));
      await call('waitForReady');
      await call('waitForPaint');
    };
    const { tasks, markTime } = await traceMainThread(page, typeKey, 'painted');
    keyTimes.push(sum(tasks.filter(({ start }) => start <= markTime).map(({ cpuMs }) => cpuMs)));
    resultTimes.push(sum(tasks.filter(({ start }) => start > markTime).map(({ cpuMs }) => cpuMs)));
  }
  return { keyMs: computeMedian(keyTimes), resultMs: computeMedian(resultTimes) };
}

/** Runs `use` in a page whose script is the bundle of `entryPath`. */
export async function visitBundle({ visit }, entryPath, use) {
  const routes = { ...(await buildRoutes(entryPath)), '/': respondWithHtml(PAGE) };
  const site = await serve('dist/embed', { routes });
  return visit(site.url, use).finally(site.close);
}

/** A keystroke in ProseMirror, with and without zhubi. The main thread's work does not depend on the model. */
export function measureRichTyping(harness, text) {
  const measureAll = async (call, page) => {
    const measure = async (length, model) => {
      const findingCount = await call('openDocument', lengthenText(text, length), model);
      return { findingCount, ...(await typeKeys(call, page)) };
    };
    // The first document only warms up the JIT compiler.
    await measure(10_000, 'lite');
    const [short, bareShort] = [await measure(10_000, 'lite'), await measure(10_000)];
    const [long, bareLong] = [await measure(100_000, 'lite'), await measure(100_000)];
    return {
      richShortKeystrokeMs: short.keyMs,
      richShortBareKeystrokeMs: bareShort.keyMs,
      richLongKeystrokeMs: long.keyMs,
      richLongBareKeystrokeMs: bareLong.keyMs,
      richLongOverheadMs: long.keyMs - bareLong.keyMs,
      tenTimesRichKeystroke: long.keyMs / short.keyMs,
      tenTimesRichOverhead: (long.keyMs - bareLong.keyMs) / (short.keyMs - bareShort.keyMs),
      richShortResultMs: short.resultMs - bareShort.resultMs,
      richLongResultMs: long.resultMs - bareLong.resultMs,
      richLongFindings: long.findingCount,
    };
  };
  return visitBundle(harness, 'test/bench/rich-page.js', measureAll);
}
