import type { Finding } from './finding.ts';
import type { FormatName } from './format.ts';
import type { Profile } from './profile.ts';

export type { FormatName, Profile };
export type { Finding, Reason, Suggestion } from './finding.ts';
export type { Accent, Explanation } from './explanation.ts';
export {
  createProfile,
  listUsualAccents,
  listUsualErrors,
  parseProfile,
  recordAccepted,
  recordIgnored,
  type EditCount,
} from './profile.ts';
export { ZhubiError, type ErrorCode } from './errors.ts';

export type Backend = 'webgpu' | 'wasm';

/** Bytes of model files. */
export interface Progress {
  loaded: number;
  total: number;
}

export type Sensitivity = 'low' | 'normal' | 'high';

export interface CheckerOptions {
  /** `standard` (the default), `lite`, or the URL or path of a model directory. */
  model?: string | URL;
  /** `high` finds more errors and raises more false alarms. The default is `normal`. */
  sensitivity?: Sensitivity;
  /** Words never to flag and `wrong→right` rules: a list, or a text with one entry a line. */
  dictionary?: string | readonly string[];
  /** Where `dist/embed/` is hosted. The default is the directory that zhubi's own script came from. */
  assets?: string | URL;
  /** `auto` (the default) takes WebGPU on real hardware. `webgpu` takes a software adapter too. */
  backend?: 'auto' | Backend;
  /**
   * With `ask`, a browser that does not have the model yet gets `lite`; pass `now` once the user
   * agrees. The default, `auto`, is `ask` under Save-Data and `now` otherwise.
   */
  download?: 'auto' | 'ask' | 'now';
  /** Called as the model's files arrive. */
  onProgress?: (progress: Progress) => void;
}

/** How far a long check has come. */
export interface PartialResult {
  findings: Finding[];
  /** The share of the text that is done, from 0 to 1. */
  done: number;
}

/** A group of rules that is off by default. */
export type RuleName = 'punctuation';

export interface CheckOptions {
  /** The text's syntax. Without it, everything but URLs, addresses, closed code spans and fences is checked. */
  format?: FormatName;
  /** The opt-in rules to apply. */
  rules?: readonly RuleName[];
  /** The writer's past decisions, which adjust the odds of each edit. */
  profile?: Profile;
  /** Aborting rejects the check with the signal's reason. Sentences already scored stay cached. */
  signal?: AbortSignal;
  /** The offset to start from and work outwards. The default is 0. */
  focus?: number;
  /** Called a few times a second during a long check. */
  onPartial?: (result: PartialResult) => void;
}

/** What a checker really runs on, which may differ from what was asked for. */
export interface CheckerInfo {
  model: string;
  /** `none` for a model without an encoder. */
  backend: Backend | 'none';
  /** Why WebGPU is not in use, if it was tried or asked for. */
  gpuFailure?: string;
  /** Whether the GPU computes in half precision. Set only on WebGPU. */
  halfPrecision?: boolean;
  /** Why `lite` runs in place of the model that was asked for, if that will not fit in memory. */
  encoderFailure?: string;
  /** The size of the model that was asked for, if `lite` stands in until the user agrees to it. */
  withheldBytes?: number;
}

export interface Checker {
  readonly info: CheckerInfo;
  /** Resolves with the final findings, in the order of the text. */
  check(text: string, options?: CheckOptions): Promise<Finding[]>;
  /** Frees the model, once no other checker shares it. */
  dispose(): void;
}
