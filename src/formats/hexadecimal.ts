import type { EscapeStyle } from './segment.ts';

/** Captures the first letter among the digits of an escape sequence or a character reference. */
const HEXADECIMAL_LETTER = /(?:\\u\d{0,3}|\\U\d{0,7}|&#[xX]\d*)([a-fA-F])/;

/** `value` with at least `width` digits, in the case of the sample's digits or else of those around it. */
export function formatHexadecimal(value: number, width: number, { sample, context }: EscapeStyle): string {
  const digits = value.toString(16).padStart(width, '0');
  const letter = HEXADECIMAL_LETTER.exec(`${sample} ${context}`)?.[1] ?? '';
  return /[A-F]/.test(letter) ? digits.toUpperCase() : digits;
}
