import { ZhubiError } from './errors.ts';

/** In UTF-16 units. */
export const MAX_TEXT_LENGTH = 5_000_000;
export const MAX_TEXT_LENGTH_LABEL = MAX_TEXT_LENGTH.toLocaleString('en');
/** No text within the limit takes more bytes than this, in any encoding. */
export const MAX_FILE_BYTES = 4 * MAX_TEXT_LENGTH;

export function assertCheckable(text: unknown): void {
  if (typeof text !== 'string') {
    throw new ZhubiError('input', `check() takes a string, not ${text === null ? 'null' : typeof text}.`);
  }
  if (text.length > MAX_TEXT_LENGTH) {
    const length = text.length.toLocaleString('en');
    throw new ZhubiError(
      'input',
      `The text has ${length} characters, and the limit is ${MAX_TEXT_LENGTH_LABEL}. Check it in parts.`,
    );
  }
}
