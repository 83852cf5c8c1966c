import type { Checker, CheckerOptions, Sensitivity } from '../core/api.ts';
import { BadEntry, parseEntries } from '../core/dictionary-syntax.ts';
import { LINE_END } from '../core/line-column.ts';
import type { CommonFlags } from './checker-options.ts';
import { decodeText, readBytes } from './read-text.ts';
import { printWarning } from './terminal.ts';

/** Returns `entries`, or throws an error that names `file` and the first invalid entry. */
export function validateDictionary(entries: string[], file: string): string[] {
  try {
    parseEntries(entries);
    return entries;
  } catch (cause) {
    throw cause instanceof BadEntry ? new Error(`${file}: ${cause.message}`, { cause }) : cause;
  }
}

/** `--encoding` describes the text, so it applies to the dictionary only if detection fails. */
export async function readDictionary(file: string, encoding?: string): Promise<string[]> {
  // Read once: a pipe is empty the second time.
  const bytes = await readBytes(file);
  const { text } = await decodeText(file, bytes).catch(() => decodeText(file, bytes, encoding));
  return validateDictionary(text.split(LINE_END), file);
}

/** Checkers on one model share it and its cache. The engine is imported here, so that a run that needs none is fast. */
export async function loadCheckers(options: readonly CheckerOptions[]): Promise<Checker[]> {
  const { createChecker } = await import('../entries/node.ts');
  const checkers = await Promise.all(options.map((checkerOptions) => createChecker(checkerOptions)));
  const { gpuFailure, encoderFailure } = checkers[0].info;
  if (gpuFailure) printWarning(`running on WASM, because ${gpuFailure}.`);
  if (encoderFailure) printWarning(`using the lite model, because ${encoderFailure}.`);
  return checkers;
}

/** One checker for each of `levels`. */
export async function createCheckersFromFlags(
  { model, dictionary: dictionaryFile, assets, backend, encoding }: Omit<CommonFlags, 'sensitivity'>,
  levels: readonly (Sensitivity | undefined)[],
): Promise<Checker[]> {
  const dictionary = dictionaryFile === undefined ? undefined : await readDictionary(dictionaryFile, encoding);
  return loadCheckers(levels.map((sensitivity) => ({ model, sensitivity, dictionary, assets, backend })));
}
