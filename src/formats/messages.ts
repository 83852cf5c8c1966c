// The syntax inside the string values of locale files: placeholders, ICU arguments, tags and code spans.
import { HIDDEN } from '../core/placeholder.ts';
import type { Replacement } from '../core/span.ts';
import { INLINE_ELEMENTS } from './elements.ts';
import { CODE_SPAN } from './protected.ts';
import { SegmentBuilder } from './segment-builder.ts';
import { slicePieces, type Segment } from './segment.ts';

const MARKUP_PATTERNS = [
  CODE_SPAN,
  String.raw`<(?<code>code|pre|kbd|script|style)\b[^<>]{0,200}>[^]{0,999}?</\k<code>>`,
  String.raw`</?(?<tag>[a-z][\w:-]{0,32}|\d{1,2})(?:\s[^<>]{0,999})?/?>`,
  // printf, with a name or a position.
  String.raw`%(?:\([^()\s]{1,64}\)|\d{1,2}\$)?[-+#0]?\d{0,3}(?:\.\d{1,3})?[a-z@]`,
  // References to other messages in i18next and Vue I18n.
  String.raw`\$t\([^()]{1,200}\)|@(?:\.[a-z]{1,16})?:[\p{L}\d_.-]+`,
  String.raw`(?<=\])\([^\s()]{1,999}\)`,
  String.raw`[$%#]?\{|\}`,
];
const MARKUP = new RegExp(MARKUP_PATTERNS.join('|'), 'giu');
const ICU_CHOICE = /,\s{0,8}(?:plural|select|selectordinal)\s{0,8},/;

/** The sorted spans of `message` that are not prose, each with the text that replaces it. */
function findMarkup(message: string): Replacement[] {
  const spans: Replacement[] = [];
  const openBraceOffsets: number[] = [];
  // In an ICU choice, odd depths are argument syntax and even depths are nested messages.
  const hasChoice = ICU_CHOICE.test(message);
  let argumentStart = 0;
  const addSpan = (start: number, end: number, text: string): void => {
    while (spans.length > 0 && spans.at(-1)!.start >= start) spans.pop();
    spans.push({ start, end, text });
  };
  for (const { 0: match, index, groups } of message.matchAll(MARKUP)) {
    const end = index + match.length;
    if (match.endsWith('{')) {
      const depth = openBraceOffsets.push(index);
      if (depth % 2 === 1) argumentStart = index;
      else if (hasChoice) addSpan(argumentStart, end, '\n');
    } else if (match === '}') {
      const start = openBraceOffsets.pop();
      if (start === undefined) continue;
      if (!hasChoice) addSpan(start, end, HIDDEN);
      else if (openBraceOffsets.length % 2 === 1) argumentStart = index;
      else addSpan(argumentStart, end, argumentStart === start ? HIDDEN : '\n');
    } else if (groups?.tag) {
      addSpan(index, end, INLINE_ELEMENTS.has(groups.tag.toLowerCase()) || /^\d/.test(groups.tag) ? '' : '\n');
    } else addSpan(index, end, HIDDEN);
  }
  return spans;
}

/** The segment of a string value, without the markup in it. */
export function removeMessageMarkup(segment: Segment): Segment[] {
  const spans = segment.isComment || !/[`<%$@{\]]/.test(segment.text) ? [] : findMarkup(segment.text);
  if (spans.length === 0) return [segment];
  const builder = new SegmentBuilder('', segment.pieces[0].escape);
  let position = 0;
  const copyUntil = (end: number): void =>
    slicePieces(segment, position, end).forEach((piece) => builder.addPiece(piece));
  for (const { start, end, text } of spans) {
    copyUntil(start);
    const pieces = slicePieces(segment, start, end);
    builder.addDecoded(pieces[0].start, pieces.at(-1)!.end, text);
    position = end;
  }
  copyUntil(segment.text.length);
  return builder.finish();
}
