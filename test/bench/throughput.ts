import { run } from '../support/command.ts';
import { MISSPELT_SENTENCE } from '../support/texts.ts';
import { readMemory } from './harness.ts';
import { splitSentences } from './texts.ts';

async function timeCommand(input) {
  const start = performance.now();
  const { code, stderr } = await run(process.execPath, ['dist/node/cli.js', 'check', '--no-cache'], { input });
  if (code !== 0 && code !== 1) throw new Error(stderr);
  return performance.now() - start;
}

/** Less its start-up, as in the browser. */
export const timeCommandLine = async (text) => (await timeCommand(text)) - (await timeCommand(MISSPELT_SENTENCE));

export async function throughput({ visit, plain, isolated }, text) {
  const timeInBrowser = (url, checker, first, whole) =>
    visit(url, async (call, page) => {
      await call(checker, first);
      return { time: await call(checker, whole), memory: await readMemory(page, 'VmHWM') };
    });
  const baseline = await timeInBrowser(plain, 'baseline', [MISSPELT_SENTENCE], splitSentences(text));
  const oneThread = await timeInBrowser(plain, 'api', MISSPELT_SENTENCE, text);
  const allCores = await timeInBrowser(isolated, 'api', MISSPELT_SENTENCE, text);
  const commandLine = await timeCommandLine(text);
  return {
    characters: text.length,
    baselineCharactersPerSecond: (1000 * text.length) / baseline.time,
    charactersPerSecond: (1000 * text.length) / oneThread.time,
    speedup: baseline.time / oneThread.time,
    speedupAllCores: baseline.time / allCores.time,
    speedupCommandLine: baseline.time / commandLine,
    baselinePeakMegabytes: baseline.memory,
    peakMegabytes: oneThread.memory,
  };
}
