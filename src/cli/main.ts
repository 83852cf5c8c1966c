#!/usr/bin/env node
// Each command's module is imported when it runs, so that no command pays for another's start-up.
import { cp } from 'node:fs/promises';
import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import type { RuleName } from '../core/api.ts';
import { getErrorMessage } from '../core/errors.ts';
import { FORMAT_NAMES } from '../core/format.ts';
import { RULE_NAMES } from '../core/settings.ts';
import { REPORTER_NAMES, SAFE_FIX_PROBABILITY, type CheckFlags, type ProjectFlags } from './check-flags.ts';
import { addCheckerOptions } from './checker-options.ts';
import type { EvalFlags } from './eval.ts';
import { EXIT_CODES } from './exit-codes.ts';
import { printWarning, sanitizeText } from './terminal.ts';

function parseProbability(value: string): number {
  const probability = value.trim() === '' ? NaN : Number(value);
  if (probability >= 0 && probability <= 1) return probability;
  throw new InvalidArgumentError('Use a number from 0 to 1.');
}

function parseRules(value: string, previous: RuleName[] = []): RuleName[] {
  const names = value === 'none' ? [] : value.split(',').map((name) => name.trim() as RuleName);
  if (names.every((name) => RULE_NAMES.includes(name))) return [...previous, ...names];
  throw new InvalidArgumentError(`Use ${RULE_NAMES.join(', ')} or none.`);
}

const appendValue = (value: string, previous: string[] = []): string[] => [...previous, value];

const addProjectOptions = (command: Command): Command =>
  addCheckerOptions(command)
    .option('--rules <names>', `opt-in rules, separated by commas: ${RULE_NAMES.join(', ')}, or none`, parseRules)
    .option('--config <file>', 'the config file (default: the nearest zhubi.config.json)')
    .option('--no-config', 'use no config file');

const program = new Command('zhubi')
  .description('Finds spelling errors in Chinese text.')
  .version(ZHUBI_VERSION)
  .exitOverride();

addProjectOptions(program.command('check'))
  .description('check files, directories or standard input; exit 0 for no findings, 1 for findings, 2 for an error')
  .argument('[paths...]', 'files, globs, or directories to search for files of a known format')
  .addOption(new Option('--format <format>', 'the syntax of the input (default: by extension)').choices(FORMAT_NAMES))
  .option('--fix', 'apply the safe suggestions and report the rest; standard input is written to standard output')
  .option('--diff', 'print the fixes as a unified diff, and change no file')
  .addOption(
    new Option('--comments', 'add the findings that are not fixed to Word documents as comments').conflicts('diff'),
  )
  .option('--interactive', 'ask which suggestion to apply for each finding')
  .addOption(
    new Option(
      '--min-probability <number>',
      `the probability from which --fix and --diff apply a suggestion (default: ${SAFE_FIX_PROBABILITY})`,
    )
      .argParser(parseProbability)
      .conflicts('interactive'),
  )
  .addOption(new Option('--reporter <name>', 'the output format (default: text)').choices(REPORTER_NAMES))
  .addOption(new Option('--json', 'print one finding a line, as JSON').conflicts('reporter'))
  .option('--exclude <pattern>', 'skip the files that match this .gitignore pattern; repeatable', appendValue)
  .option('--no-gitignore', 'also check the files that Git ignores')
  .option('--baseline <file>', 'report only the findings that are not in this file')
  .addOption(
    new Option('--update-baseline', 'record the current findings in the baseline file').conflicts([
      'fix',
      'diff',
      'interactive',
      'comments',
    ]),
  )
  .option(
    '--cache-directory <directory>',
    "where findings are cached between runs (default: the user's cache directory)",
  )
  .option('--no-cache', 'neither read nor write the cache')
  .option('--verbose', 'name each skipped file')
  .action(async (paths: string[], flags: CheckFlags) => {
    process.exitCode = await (await import('./check.ts')).runCheck(paths, flags);
  });

addProjectOptions(program.command('lsp'))
  .description('run a language server on standard input and output')
  // Language clients append these.
  .addOption(new Option('--stdio').hideHelp())
  .addOption(new Option('--clientProcessId <id>').hideHelp())
  .action(async (flags: ProjectFlags) => (await import('./lsp/server.ts')).runLanguageServer(flags));

addCheckerOptions(program.command('eval'), 'all')
  .description('score the checker on files of source<TAB>target lines')
  .argument('<pairs...>')
  .option('--predictions <file>', 'score these outputs, one a line, instead of the checker')
  .addOption(
    new Option('--save <file>', "write the checker's outputs, as --predictions reads them").conflicts('predictions'),
  )
  .option('--against <file>', 'compare with these outputs, by the paired bootstrap')
  .option('--ignore-particles', 'drop edits of 的/地/得 (default for files named sighan13)')
  .option('--no-ignore-particles', 'keep them')
  .option('--json', 'print one report a line, as JSON')
  .action(async (paths: string[], flags: EvalFlags) => (await import('./eval.ts')).runEval(paths, flags));

program
  .command('assets')
  .description('copy the script, worker, runtime and models that a site must host')
  .argument('<directory>')
  .action(async (directory: string) => {
    await cp(new URL(ZHUBI_DEFAULT_ASSETS), directory, { recursive: true });
    console.log(`Copied zhubi's assets to ${sanitizeText(directory)}`);
  });

// `writeStream` handles write errors through its callback. Without a listener, the event would end the process.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) printWarning(getErrorMessage(error));
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT_CODES.clean : EXIT_CODES.error;
}
