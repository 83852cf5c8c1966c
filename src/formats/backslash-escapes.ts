// The double-quoted strings of JSON, YAML and PO.
import { HIDDEN } from '../core/placeholder.ts';
import { formatHexadecimal } from './hexadecimal.ts';
import type { EscapeSyntax } from './segment-builder.ts';
import type { EscapeStyle } from './segment.ts';

const SHORT_ESCAPES: Record<string, string> = { n: '\n', r: '\n', t: '\t', _: ' ', '\n': '' };
const MAX_CODE_POINT = 0x10ffff;

export const BACKSLASH_ESCAPES: EscapeSyntax = {
  // A surrogate pair is one sequence. A backslash before a line break continues a YAML string.
  pattern: /\\(?:u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|u[\da-fA-F]{4}|U[\da-fA-F]{8}|x[\da-fA-F]{2}|\n[ \t]*|.)/gu,
  decode(sequence) {
    if (/^\\[uUx]./.test(sequence)) {
      const codePoints = sequence
        .split(/\\./)
        .slice(1)
        .map((digits) => parseInt(digits, 16));
      return codePoints.every((value) => value <= MAX_CODE_POINT) ? String.fromCodePoint(...codePoints) : HIDDEN;
    }
    return SHORT_ESCAPES[sequence[1]] ?? (/\w/.test(sequence[1]) ? HIDDEN : sequence.slice(1));
  },
};

/** Writes non-ASCII characters as `\uXXXX` or `\UXXXXXXXX` if the sample is written so. */
export function escapeDoubleQuoted(text: string, style: EscapeStyle): string {
  const escaped = JSON.stringify(text).slice(1, -1);
  if (style.sample.startsWith('\\U')) {
    return escaped.replace(
      /\P{ASCII}/gu,
      (character) => `\\U${formatHexadecimal(character.codePointAt(0)!, 8, style)}`,
    );
  }
  if (!style.sample.startsWith('\\u')) return escaped;
  return escaped.replace(/[\x80-\uffff]/g, (unit) => `\\u${formatHexadecimal(unit.charCodeAt(0), 4, style)}`);
}
