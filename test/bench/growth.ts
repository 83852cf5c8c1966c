import { MISSPELT_SENTENCE } from '../support/texts.ts';
import { lengthenText } from './texts.ts';
import { timeCommandLine } from './throughput.ts';

const EDIT_COUNT = 10_000;

/** The memory that the worker retains after a garbage collection, in MB. */
async function measureRetainedMegabytes(page) {
  const { client } = page.workers()[0];
  await client.send('HeapProfiler.collectGarbage');
  const { usedSize, backingStorageSize } = await client.send('Runtime.getHeapUsage');
  return (usedSize + backingStorageSize) / 2 ** 20;
}

export async function growth({ visit, isolated }, text) {
  const [small, large] = [lengthenText(text, 2000), lengthenText(text, 20_000, 10_000)];
  const tenTimesApi = await visit(isolated, async (call) => {
    await call('api', MISSPELT_SENTENCE);
    const time = await call('api', small);
    return (await call('api', large)) / time;
  });
  const tenTimesCommandLine = (await timeCommandLine(large)) / (await timeCommandLine(small));

  // `lite` has the same queue and cache, and takes seconds where `standard` takes minutes.
  const [megabytesBeforeEdits, megabytesAfterEdits] = await visit(isolated, async (call, page) => {
    await call('api', large, { model: 'lite' });
    const before = await measureRetainedMegabytes(page);
    await page.evaluate(
      async (count, rest) => {
        for (let edit = 0; edit < count; edit++) await window.bench.api(`第${edit}次：${rest}`);
      },
      EDIT_COUNT,
      MISSPELT_SENTENCE,
    );
    return [before, await measureRetainedMegabytes(page)];
  });
  return { tenTimesApi, tenTimesCommandLine, megabytesBeforeEdits, megabytesAfterEdits };
}
