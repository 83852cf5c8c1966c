import { ZhubiError } from './errors.ts';
import { FORMAT_NAMES } from './format.ts';
import { LINE_END } from './line-column.ts';
import { parseProfile } from './profile.ts';
import type { CheckerOptions, CheckOptions, RuleName } from './api.ts';

/** The values of each enumerated option, default first. */
export const CHOICES = {
  sensitivity: ['normal', 'low', 'high'],
  backend: ['auto', 'webgpu', 'wasm'],
  download: ['auto', 'ask', 'now'],
} as const;
export const RULE_NAMES: readonly RuleName[] = ['punctuation'];
const SHIPPED_MODELS = ['standard', 'lite'];
const OPTION_NAMES = ['model', 'dictionary', 'assets', ...Object.keys(CHOICES), 'onProgress'];

/** Validated options with their defaults. Directories are absolute URLs that end in a slash. */
export interface Settings extends Required<Pick<CheckerOptions, keyof typeof CHOICES>> {
  assets: string;
  model: string;
  dictionary: readonly string[];
}

function formatValue(value: unknown): string {
  try {
    return JSON.stringify(value).slice(0, 200);
  } catch {
    // A function, a symbol, a BigInt or a circular object.
    return `this ${typeof value}`;
  }
}

const createOptionError = (name: string, value: unknown, expected: string): ZhubiError =>
  new ZhubiError('option', `"${name}" cannot be ${formatValue(value)}. Use ${expected}.`);

/** null means the same as undefined, for the object and for each of its values. */
function toOptionsObject<Options extends object>(options: Options | null | undefined): Partial<Options> {
  const object = options ?? {};
  if (typeof object !== 'object' || Array.isArray(object)) throw createOptionError('options', object, 'an object');
  return object;
}

function validateCallback(name: string, value: unknown): void {
  if (value != null && typeof value !== 'function') throw createOptionError(name, value, 'a function');
}

function resolveChoice<Name extends keyof typeof CHOICES>(options: CheckerOptions, name: Name): Settings[Name] {
  const choices: readonly string[] = CHOICES[name];
  const value = options[name] ?? choices[0];
  if (!choices.includes(value)) throw createOptionError(name, value, `one of: ${choices.join(', ')}`);
  return value as Settings[Name];
}

const isSaveDataEnabled = (): boolean =>
  (globalThis.navigator as { connection?: { saveData?: boolean } } | undefined)?.connection?.saveData === true;

export const getShippedModelUrl = (name: string, assets: string): string => new URL(`models/${name}/`, assets).href;

/** Validates the argument of `createChecker`. `resolveUrl` converts a directory option to the platform's URL. */
export function resolveSettings(
  checkerOptions: CheckerOptions | null | undefined,
  defaultAssets: string | URL,
  resolveUrl: (directory: string) => URL,
): Settings {
  const options = toOptionsObject(checkerOptions);
  const unknownName = Object.keys(options).find((name) => !OPTION_NAMES.includes(name));
  if (unknownName) {
    throw new ZhubiError('option', `There is no option "${unknownName}". The options are: ${OPTION_NAMES.join(', ')}.`);
  }
  validateCallback('onProgress', options.onProgress);

  const resolveDirectory = (name: string, directory: string | URL): string => {
    try {
      const url = resolveUrl(String(directory)).href.replace(/\/?$/, '/');
      // Throws for a URL that cannot be a base, such as a data: URL.
      new URL('.', url);
      return url;
    } catch {
      throw createOptionError(name, directory, 'the URL or path of a directory');
    }
  };
  const assets = resolveDirectory('assets', options.assets ?? defaultAssets);
  const model = String(options.model ?? 'standard');
  const isShipped = SHIPPED_MODELS.includes(model);
  if (!isShipped && !/[/\\]/.test(model)) {
    throw createOptionError('model', model, 'standard, lite, or a model directory such as ./my-model');
  }

  const dictionary: unknown =
    typeof options.dictionary === 'string' ? options.dictionary.split(LINE_END) : (options.dictionary ?? []);
  if (!Array.isArray(dictionary) || !dictionary.every((entry) => typeof entry === 'string')) {
    throw createOptionError('dictionary', dictionary, 'a list of strings, or a text with one entry a line');
  }
  const download = resolveChoice(options, 'download');
  return {
    assets,
    model: isShipped ? getShippedModelUrl(model, assets) : resolveDirectory('model', model),
    dictionary,
    sensitivity: resolveChoice(options, 'sensitivity'),
    backend: resolveChoice(options, 'backend'),
    download: download === 'auto' && isSaveDataEnabled() ? 'ask' : download,
  };
}

/** Validates the second argument of `Checker.check`. */
export function resolveCheckOptions(options: CheckOptions | null | undefined): CheckOptions {
  const { signal, focus, onPartial, format, rules, profile } = toOptionsObject(options);
  // Not `instanceof`: the signal may come from another frame.
  if (signal != null && typeof signal.throwIfAborted !== 'function') {
    throw createOptionError('signal', signal, 'an AbortSignal');
  }
  if (focus != null && typeof focus !== 'number') throw createOptionError('focus', focus, 'an offset into the text');
  validateCallback('onPartial', onPartial);
  if (format != null && !FORMAT_NAMES.includes(format)) {
    throw createOptionError('format', format, `one of: ${FORMAT_NAMES.join(', ')}`);
  }
  if (rules != null && !(Array.isArray(rules) && rules.every((name: RuleName) => RULE_NAMES.includes(name)))) {
    throw createOptionError('rules', rules, `a list of: ${RULE_NAMES.join(', ')}`);
  }
  return {
    signal: signal ?? undefined,
    focus: focus ?? undefined,
    onPartial: onPartial ?? undefined,
    format: format ?? undefined,
    // Copies, because a framework's reactive proxy cannot be posted to a worker.
    rules: rules ? [...(rules as RuleName[])] : undefined,
    profile: profile == null ? undefined : parseProfile(profile),
  };
}
