import type { FormatName, RuleName } from '../core/api.ts';
import type { CommonFlags } from './checker-options.ts';

export const REPORTER_NAMES = ['text', 'json', 'github', 'sarif'] as const;
export type ReporterName = (typeof REPORTER_NAMES)[number];

/** The minimum probability of a suggestion that `--fix` applies by default. A dictionary rule has probability 1. */
export const SAFE_FIX_PROBABILITY = 0.95;

/** The flags that select or override the config file. */
export interface ProjectFlags extends CommonFlags {
  config?: string | false;
  rules?: RuleName[];
  exclude?: string[];
  baseline?: string;
}

export interface CheckFlags extends ProjectFlags {
  format?: FormatName;
  fix?: boolean;
  diff?: boolean;
  interactive?: boolean;
  comments?: boolean;
  minProbability?: number;
  reporter?: ReporterName;
  gitignore: boolean;
  updateBaseline?: boolean;
  cache: boolean;
  cacheDirectory?: string;
  verbose?: boolean;
}

export const isFixRequested = ({ fix, diff, interactive }: CheckFlags): boolean => Boolean(fix || diff || interactive);
