// The settings of a run: the config file, overridden by flags.
import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { CheckerOptions, RuleName } from '../core/api.ts';
import type { ProjectFlags } from './check-flags.ts';
import type { Config } from './config-file.ts';
import { createIgnoreScopes, type IgnoreScope } from './ignore-rules.ts';
import { readDictionary, validateDictionary } from './load-checker.ts';
import { getAncestors } from './paths.ts';
import { STANDARD_INPUT } from './read-text.ts';

export const CONFIG_FILE_NAME = 'zhubi.config.json';

export interface Project {
  /** The absolute path of the config file's directory, or of the directory from which it was searched. */
  directory: string;
  checkerOptions: CheckerOptions;
  rules?: RuleName[];
  excludes: IgnoreScope[];
  baselineFile?: string;
  /** The absolute paths of the config, dictionary and baseline files. They quote misspellings, so they are not checked. */
  settingsFiles: Set<string>;
}

const findConfigFile = (directory: string): string | undefined =>
  getAncestors(directory)
    .map((ancestor) => join(ancestor, CONFIG_FILE_NAME))
    .find((path) => existsSync(path));

/** Without `--config`, the config file is searched for in `startDirectory` and its ancestors. */
export async function loadProject(flags: ProjectFlags, startDirectory: string): Promise<Project> {
  const file = flags.config ?? findConfigFile(startDirectory);
  const config: Config = file ? await (await import('./config-file.ts')).readConfigFile(file) : {};
  const directory = resolve(file ? dirname(file) : startDirectory);
  const resolvePath = (path?: string): string | undefined => path && resolve(directory, path);

  const dictionary =
    flags.dictionary ?? (Array.isArray(config.dictionary) ? config.dictionary : resolvePath(config.dictionary));
  const baselineFile = flags.baseline ?? resolvePath(config.baseline);
  const settingsFiles = [file, dictionary, baselineFile].filter((path) => typeof path === 'string');

  return {
    directory,
    checkerOptions: {
      model: flags.model ?? (config.model?.startsWith('.') ? resolvePath(config.model) : config.model),
      sensitivity: flags.sensitivity ?? config.sensitivity,
      dictionary:
        typeof dictionary === 'string'
          ? await readDictionary(dictionary, flags.encoding)
          : dictionary && validateDictionary(dictionary, String(file)),
      assets: flags.assets,
      backend: flags.backend,
    },
    rules: flags.rules ?? config.rules,
    excludes: [
      ...(await createIgnoreScopes(directory, config.exclude)),
      ...(await createIgnoreScopes('.', flags.exclude)),
    ],
    baselineFile,
    settingsFiles: new Set(settingsFiles.filter((path) => path !== STANDARD_INPUT).map((path) => resolve(path))),
  };
}
