import { parseEntries } from '../core/dictionary-syntax.ts';

/** The popup saves the dictionary as it is typed, so an invalid line is reported there and skipped by the checker. */
export function isValidLine(line: string): boolean {
  try {
    parseEntries([line]);
    return true;
  } catch {
    return false;
  }
}
