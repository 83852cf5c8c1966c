// ASS and SSA subtitles. The grammar is read here, because the subtitle libraries report no source offsets.
import { getLines } from './lines.ts';
import { SegmentBuilder, type EscapeSyntax } from './segment-builder.ts';
import { createRejectingEscape, type Format } from './segment.ts';
import { createSyntaxError } from './syntax-error.ts';

const DEFAULT_FIELDS = 'layer start end style name marginl marginr marginv effect text'.split(' ');
const ESCAPED_CHARACTERS: Record<string, string> = { '\\N': '\n', '\\n': ' ', '\\h': ' ' };
const OVERRIDES: EscapeSyntax = { pattern: /\{[^{}]*\}|\\[Nnh]/g, decode: (code) => ESCAPED_CHARACTERS[code] ?? '' };

export const assFormat: Format = {
  parse(source) {
    const builder = new SegmentBuilder(source, createRejectingEscape(/[{}\\]/));
    let [isInEvents, hasEvents, fieldNames] = [false, false, DEFAULT_FIELDS];
    for (const { start, end, text } of getLines(source)) {
      const type = /^(\w+)\s*:/.exec(text)?.[1].toLowerCase();
      if (/^\[.*\]\s*$/.test(text)) {
        isInEvents = /^\[events\]/i.test(text);
        hasEvents ||= isInEvents;
      } else if (text.startsWith(';')) builder.addComment(start, end);
      else if (isInEvents && type === 'format') fieldNames = text.toLowerCase().match(/\w+/g)!.slice(1);
      else if (type === 'dialogue') {
        // The text is the last field, and may contain commas.
        const values = text.split(',', fieldNames.length);
        if (values.length < fieldNames.length || fieldNames.at(-1) !== 'text') {
          throw createSyntaxError(
            'ASS',
            source,
            start,
            `expected ${fieldNames.length} fields, of which Text is the last`,
          );
        }
        const textOffset = Math.max(text.indexOf(':'), values.slice(0, -1).join().length) + 1;
        builder.addText(start + textOffset, end, OVERRIDES);
        builder.endSegment(values[fieldNames.indexOf('start')]?.replace(/^\w+\s*:\s*(?=\d+:\d+:)/, '').trim());
      } else if (isInEvents && !type)
        throw createSyntaxError('ASS', source, start, 'expected an event such as Dialogue:');
    }
    if (!hasEvents && /\S/.test(source)) throw createSyntaxError('ASS', source, 0, 'there is no [Events] section');
    return builder.finish();
  },
};
