// What parsing adds to a check, and the command line on many files. Both run in Node.
import { join } from 'node:path';
import { extractProse } from '../../src/formats/prose.ts';
import { runZhubi } from '../support/command.ts';
import { createTemporaryDirectory, removeDirectory, writeFiles } from '../support/directories.ts';
import { MISSPELT_SENTENCE } from '../support/texts.ts';
import { computeMedian } from './harness.ts';
import { lengthenText, splitSentences } from './texts.ts';

const [SMALL_LENGTH, FILE_COUNT, TREE_LENGTH, OVERSIZED_BYTE_COUNT] = [15_000, 1000, 150_000, 63e6];
const PARSE_REPEAT_COUNT = 7;
const TIMING = '00:00:01.000 --> 00:00:02.000';

const joinLines = (sentences, formatLine) => sentences.map(formatLine).join('\n');
const markUp = (sentence, opening, closing) => sentence.replace(/\p{sc=Han}{2}/u, `${opening}$&${closing}`);

/** Each puts every sentence in a segment of its own, with some markup. */
const WRITERS = {
  plain: (sentences) => sentences.join('\n'),
  markdown: (sentences) =>
    joinLines(sentences, (text, i) => `${i % 2 ? markUp(text, '**', '**') : `- ${markUp(text, '[', '](a.md)')}`}\n`),
  html: (sentences) => joinLines(sentences, (text) => `<p class="a">${markUp(text, '<b>', '</b>')}</p>`),
  json: (sentences) => JSON.stringify({ ...sentences }, null, 2),
  yaml: (sentences) => joinLines(sentences, (text, i) => `key${i}: ${JSON.stringify(text)}`),
  po: (sentences) => joinLines(sentences, (text, i) => `msgid "${i}"\nmsgstr ${JSON.stringify(text)}\n`),
  srt: (sentences) => joinLines(sentences, (text, i) => `${i}\n${TIMING}\n${markUp(text, '<i>', '</i>')}\n`),
  vtt: (sentences) => `WEBVTT\n\n${WRITERS.srt(sentences)}`,
  ass: (sentences) =>
    `[Events]\n${joinLines(sentences, (text) => `Dialogue: 0,0:00:01.00,0:00:02.00,,,,,,,${markUp(text, '{\\b1}', '{\\b0}')}`)}`,
};

/** In milliseconds, over all threads. */
async function measureCpuTime(action) {
  const start = process.cpuUsage();
  await action();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

async function measureParseTime(source, format) {
  const times = [];
  while (times.length < PARSE_REPEAT_COUNT) times.push(await measureCpuTime(() => extractProse(source, format)));
  return computeMedian(times);
}

/** For each format, parsing as a percentage of checking the same prose, and its time at 10× over that at 1×. */
export async function measureFormats(_, text, model = 'standard') {
  const [small, large] = [1, 10].map((factor) => splitSentences(lengthenText(text, factor * SMALL_LENGTH)));
  const checker = await (await import('../../dist/node/index.js')).createChecker({ model });
  await checker.check(MISSPELT_SENTENCE);
  const checkTime = await measureCpuTime(() => checker.check(WRITERS.plain(small)));
  checker.dispose();
  const figures = {};
  for (const [format, write] of Object.entries(WRITERS)) {
    const largeTime = await measureParseTime(write(large), format);
    const smallTime = await measureParseTime(write(small), format);
    figures[`${format}ParsePercent`] = (100 * smallTime) / checkTime;
    figures[`${format}TenTimes`] = largeTime / smallTime;
  }
  return figures;
}

/** Wall times of `zhubi check`, start-up included. */
export async function measureCommandLine(_, text, model = 'standard') {
  const sentences = splitSentences(lengthenText(text, TREE_LENGTH));
  const files = Map.groupBy(sentences, (_, index) => `tree/${index % FILE_COUNT}.md`);
  const cwd = writeFiles(createTemporaryDirectory(), {
    ...Object.fromEntries(Array.from(files, ([name, lines]) => [name, lines.join('\n\n')])),
    'whole.md': sentences.join('\n\n'),
    'line.txt': MISSPELT_SENTENCE,
    'oversized.txt': Buffer.alloc(OVERSIZED_BYTE_COUNT, '好'),
  });
  const timeCheck = async (path, expectedCode = 1) => {
    const start = performance.now();
    const { code, stderr } = await runZhubi(
      ['check', '--model', model, '--cache-directory', join(cwd, 'cache'), path],
      { cwd },
    );
    if (code !== expectedCode || !stderr.includes(' checked, '))
      throw new Error(`zhubi check ${path} exited with ${code}: ${stderr}`);
    return (performance.now() - start) / 1000;
  };
  try {
    return {
      oneLineSeconds: await timeCheck('line.txt'),
      manyFilesRatio: (await timeCheck('tree')) / (await timeCheck('whole.md')),
      cachedTreeSeconds: await timeCheck('tree'),
      refusalSeconds: await timeCheck('oversized.txt', 2),
    };
  } finally {
    removeDirectory(cwd);
  }
}
