// gettext catalogues. The grammar is read here, because the gettext libraries report no source offsets.
import { BACKSLASH_ESCAPES, escapeDoubleQuoted } from './backslash-escapes.ts';
import { getLines } from './lines.ts';
import { removeMessageMarkup } from './messages.ts';
import { SegmentBuilder } from './segment-builder.ts';
import type { Format } from './segment.ts';
import { createSyntaxError } from './syntax-error.ts';

const STRING_PREFIX = /^(?:(msgctxt|msgid|msgid_plural|msgstr(?:\[\d+\])?)\s*)?"/;

export const poFormat: Format = {
  disablesBlocks: true,
  parse(source) {
    const builder = new SegmentBuilder(source, escapeDoubleQuoted);
    let [keyword, hasKey] = ['', false];
    for (const { start, end, text } of getLines(source)) {
      if (text.startsWith('#')) {
        builder.addComment(start, end);
        continue;
      }
      const prefix = STRING_PREFIX.exec(text);
      if (!prefix || !(prefix[1] ?? keyword)) {
        throw createSyntaxError('PO', source, start, 'expected a comment, or msgctxt, msgid or msgstr and a string');
      }
      const rest = text.slice(prefix[0].length).trimEnd();
      if (rest.replace(/\\./g, '__').indexOf('"') !== Math.max(0, rest.length - 1)) {
        throw createSyntaxError('PO', source, start, 'expected one string that ends at the end of the line');
      }
      if (prefix[1]) {
        builder.endSegment();
        keyword = prefix[1];
        if (keyword === 'msgid') hasKey = false;
      }
      const contentStart = start + prefix[0].length;
      if (keyword === 'msgid') hasKey ||= rest.length > 1;
      // The entry with an empty msgid is the header.
      else if (keyword.startsWith('msgstr') && hasKey) {
        builder.addText(contentStart, contentStart + rest.length - 1, BACKSLASH_ESCAPES);
      }
    }
    return builder.finish().flatMap(removeMessageMarkup);
  },
};
