import { MISSPELT_SENTENCE } from '../support/texts.ts';
import { computeMedian } from './harness.ts';
import { lengthenText } from './texts.ts';
import { traceMainThread } from './trace.ts';

const SENTENCE = '经过几个星期的反复讨论和修改，他己经把明年的工作计划和预算报告交给经理了，大家都在等待最后的结果';
const CARET_AFTER = '经过几个星期的反复讨论';
const KEYS = [...'与认真细致的调查研究'];

/** Medians over the keys: until the findings are final, and of the main thread's longest task. */
async function typeKeys(call, page) {
  const [latencies, taskDurations] = [[], []];
  for (const [i, key] of KEYS.entries()) {
    await call('prepareKeystroke', CARET_AFTER + KEYS.slice(0, i).join(''));
    const { tasks } = await traceMainThread(page, async () => {
      await page.keyboard.sendCharacter(key);
      latencies.push(await call('measureKeystroke'));
      await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
    });
    taskDurations.push(Math.max(...tasks.map(({ cpuMs }) => cpuMs)));
  }
  return { latencyMs: computeMedian(latencies), task: computeMedian(taskDurations) };
}

export async function typing({ visit, plain, isolated }, text) {
  const long = `${lengthenText(text, 50_000)}\n${SENTENCE}。\n${lengthenText(text, 50_000, 10_000)}`;
  const baselineSentenceMs = await visit(plain, async (call) => {
    await call('baseline', [MISSPELT_SENTENCE]);
    return (await call('baseline', Array(5).fill(SENTENCE))) / 5;
  });
  const withoutZhubi = await visit(plain, async (call, page) => {
    await page.$eval('textarea', (field, value) => void (field.value = value), long);
    return typeKeys(call, page);
  });
  return visit(isolated, async (call, page) => {
    await call('paste', SENTENCE);
    const shortFieldTimes = await typeKeys(call, page);
    const tenthLengthTimes = await call('paste', lengthenText(text, 10_000, 20_000));
    await call('paste', SENTENCE);
    const pasteTimes = await call('paste', long.replace(SENTENCE, `${SENTENCE}吧`));
    const longFieldTimes = await typeKeys(call, page);
    return {
      baselineSentenceMs,
      shortFieldKeystrokeMs: shortFieldTimes.latencyMs,
      longFieldKeystrokeMs: longFieldTimes.latencyMs,
      longFieldFindings: pasteTimes.findings,
      longestTaskMs: longFieldTimes.task,
      bareFieldLongestTaskMs: withoutZhubi.task,
      pasteFirstUnderlineMs: pasteTimes.first,
      pasteFinalMs: pasteTimes.final,
      tenTimesElement: pasteTimes.final / tenthLengthTimes.final,
    };
  });
}
