import { InvalidArgumentError, Option, type Command } from 'commander';
import type { CheckerOptions } from '../core/api.ts';
import { CHOICES } from '../core/settings.ts';

export interface CommonFlags extends Pick<CheckerOptions, 'model' | 'sensitivity' | 'assets' | 'backend'> {
  dictionary?: string;
  encoding?: string;
  json?: boolean;
}

function parseEncoding(name: string): string {
  try {
    return new TextDecoder(name).encoding;
  } catch {
    throw new InvalidArgumentError('Use utf-8, gbk, gb18030, big5, utf-16le or utf-16be.');
  }
}

export const addCheckerOptions = (command: Command, ...extraLevels: string[]): Command =>
  command
    .option('--model <model>', 'standard, lite, or a model directory (default: standard)')
    .addOption(
      new Option(
        '--sensitivity <level>',
        'high finds more errors and raises more false alarms (default: normal)',
      ).choices([...CHOICES.sensitivity, ...extraLevels]),
    )
    .option('--dictionary <file>', 'words never to flag and wrong→right rules, one a line')
    .option('--assets <directory>', 'a copy of dist/embed/ to load the models from')
    .addOption(
      new Option('--backend <backend>', 'Node has only WASM: webgpu prints a warning and falls back to it').choices(
        CHOICES.backend,
      ),
    )
    .option(
      '--encoding <name>',
      'the encoding of input that is not Unicode with a byte-order mark or Chinese UTF-8, such as gbk or big5 (default: detected)',
      parseEncoding,
    );
