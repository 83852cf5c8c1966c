import { decodeHTML } from 'entities/decode';
import { formatHexadecimal } from './hexadecimal.ts';
import type { EscapeSyntax } from './segment-builder.ts';
import type { EscapeStyle } from './segment.ts';

export const CHARACTER_REFERENCES: EscapeSyntax = {
  pattern: /&(?:#\d{1,8};?|#x[\da-f]{1,8};?|\w{2,32};)/gi,
  decode: (reference) => decodeHTML(reference),
};

const NAMED_REFERENCES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

export const formatReference = (character: string): string =>
  NAMED_REFERENCES[character] ?? `&#${character.codePointAt(0)};`;

/** Writes the non-ASCII characters of `text` as numeric references, if the sample is one. */
export function applyReferenceStyle(text: string, style: EscapeStyle): string {
  const prefix = /^&#x?/i.exec(style.sample)?.[0];
  if (!prefix) return text;
  return text.replace(/\P{ASCII}/gu, (character) => {
    const codePoint = character.codePointAt(0)!;
    return `${prefix}${prefix === '&#' ? codePoint : formatHexadecimal(codePoint, 1, style)};`;
  });
}

/** Valid in text and in a quoted attribute. Braces would start a template expression. */
export const escapeHtml = (text: string, style: EscapeStyle): string =>
  applyReferenceStyle(text.replace(/[&<>"'{}]/g, formatReference), style);
