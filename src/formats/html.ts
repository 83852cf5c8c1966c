import { escapeHtml } from './character-references.ts';
import { HtmlReader } from './html-reader.ts';
import { hideMatches } from './protected.ts';
import { SegmentBuilder } from './segment-builder.ts';
import type { Format } from './segment.ts';

/** Expressions of Vue, Jinja, EJS and PHP. None may contain an end tag, so that braces in a script do not hide one. */
const TEMPLATE_EXPRESSION = new RegExp(
  [
    [String.raw`\{\{`, String.raw`\}\}`],
    [String.raw`\{%`, String.raw`%\}`],
    ['<%', '%>'],
    [String.raw`<\?(?:php|=)`, String.raw`\?>`],
  ]
    .map(([opening, closing]) => `${opening}(?:(?!</|${opening})[^]){0,2000}?${closing}`)
    .join('|'),
  'g',
);

/** HTML, XML and Vue templates. */
export const htmlFormat: Format = {
  parse(source) {
    const builder = new SegmentBuilder(hideMatches(source, TEMPLATE_EXPRESSION), escapeHtml);
    builder.joinsLines = true;
    new HtmlReader(builder).read(builder.source, 0);
    return builder.finish();
  },
};
