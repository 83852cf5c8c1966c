import * as v from 'valibot';
import { CHOICES, RULE_NAMES } from '../core/settings.ts';
import { readJsonFile } from './json-file.ts';

const ENTRIES = {
  dictionary: v.optional(v.union([v.string(), v.array(v.string())], 'Expected a path or a list of entries')),
  exclude: v.optional(v.array(v.string())),
  sensitivity: v.optional(v.picklist(CHOICES.sensitivity)),
  rules: v.optional(v.array(v.picklist(RULE_NAMES))),
  model: v.optional(v.string()),
  baseline: v.optional(v.string()),
};
const CONFIG_SCHEMA = v.strictObject(
  ENTRIES,
  `Expected an object with these keys only: ${Object.keys(ENTRIES).join(', ')}`,
);

export type Config = v.InferOutput<typeof CONFIG_SCHEMA>;

export const readConfigFile = (file: string): Promise<Config> => readJsonFile(file, CONFIG_SCHEMA);
