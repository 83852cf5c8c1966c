// `npm run bench`: zhubi beside BERT-base int8, in Chromium. docs/speed.md explains each figure.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { Command, Option } from 'commander';
import { SAMPLE } from '../../src/app/benchmark/sample.ts';
import { readText } from '../../src/cli/read-text.ts';
import { measureCommandLine, measureFormats } from './formats.ts';
import { growth } from './growth.ts';
import { BASELINE, openHarness } from './harness.ts';
import { measureRichEditors } from './rich-editors.ts';
import { measureRichTyping } from './rich-typing.ts';
import { measureStartUp } from './start-up.ts';
import { splitSentences } from './texts.ts';
import { throughput } from './throughput.ts';
import { typing } from './typing.ts';
import { measureWebGpu } from './webgpu.ts';

const PARTS = {
  throughput,
  'start-up': measureStartUp,
  typing,
  'rich-typing': measureRichTyping,
  'rich-editors': measureRichEditors,
  growth,
  formats: measureFormats,
  'command-line': measureCommandLine,
  webgpu: measureWebGpu,
};

const command = new Command('npm run bench --')
  .option('--text <file>', 'the text to check (default: a built-in sample)')
  .addOption(new Option('--parts <names...>', 'what to measure').choices(Object.keys(PARTS)).default(['throughput']))
  .option('--json', 'print one object')
  .parse();
const flags = command.opts();
const { text } = flags.text
  ? await readText(flags.text).catch(({ message }) => command.error(message))
  : { text: SAMPLE };
if (splitSentences(text).length === 0) command.error(`${flags.text} holds no Chinese.`);

if (flags.parts.some((part) => !part.startsWith('rich-')) && !existsSync(`${BASELINE}/model.onnx`)) {
  execFileSync('sh', ['models/python.sh', '-m', 'training.baseline'], { stdio: ['ignore', 2, 2] });
}

const harness = await openHarness();
const figures = {};
try {
  for (const part of flags.parts) {
    for (const [name, value] of Object.entries(await PARTS[part](harness, text))) {
      figures[name] = Number(value.toFixed(2));
      if (!flags.json) console.log(`${name.padEnd(30)}${String(figures[name]).padStart(10)}`);
    }
  }
} finally {
  harness.close();
}
if (flags.json) console.log(JSON.stringify(figures));
