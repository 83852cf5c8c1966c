const CONTROL_CHARACTER = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

/** Replaces control and bidirectional characters with U+FFFD, so that a terminal does not interpret them. */
export const sanitizeText = (text: string): string => text.replaceAll('\t', ' ').replace(CONTROL_CHARACTER, '\uFFFD');

/** `JSON.stringify`, with the control characters that it leaves unescaped also escaped. */
export const formatJson = (value: unknown): string =>
  JSON.stringify(value).replace(
    CONTROL_CHARACTER,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

export const printWarning = (message: string): void => console.error(`zhubi: ${sanitizeText(message)}`);

const PROGRESS_BAR_WIDTH = 20;

/** Redraws a one-line progress bar if standard error is a terminal. `ratio` is from 0 to 1. */
export function showProgress(label: string, ratio: number): void {
  if (!process.stderr.isTTY) return;
  const bar = '#'.repeat(Math.floor(ratio * PROGRESS_BAR_WIDTH)).padEnd(PROGRESS_BAR_WIDTH, '-');
  // Line wrapping is disabled during the write, because a wrapped label cannot be erased.
  process.stderr.write(`\r\x1b[K\x1b[?7l[${bar}] ${Math.round(ratio * 100)}% ${sanitizeText(label)}\x1b[?7h`);
}

export function clearProgress(): void {
  if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
}
