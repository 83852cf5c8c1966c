import { printParseErrorCode, visit } from 'jsonc-parser';
import { BACKSLASH_ESCAPES, escapeDoubleQuoted } from './backslash-escapes.ts';
import { removeMessageMarkup } from './messages.ts';
import { SegmentBuilder } from './segment-builder.ts';
import type { Format } from './segment.ts';
import { createSyntaxError, MAX_NESTING_DEPTH, NESTING_LIMIT_MESSAGE } from './syntax-error.ts';

/** JSON, with optional comments and trailing commas. */
export const jsonFormat: Format = {
  parse(source) {
    const builder = new SegmentBuilder(source, escapeDoubleQuoted);
    let depth = 0;
    const enterContainer = (offset: number): void => {
      if (++depth > MAX_NESTING_DEPTH) throw createSyntaxError('JSON', source, offset, NESTING_LIMIT_MESSAGE);
    };
    const exitContainer = (): void => void depth--;
    visit(
      source,
      {
        onObjectBegin: enterContainer,
        onArrayBegin: enterContainer,
        onObjectEnd: exitContainer,
        onArrayEnd: exitContainer,
        onComment: (offset, length) => builder.addComment(offset, offset + length),
        onLiteralValue(value, offset, length) {
          if (typeof value !== 'string') return;
          builder.addText(offset + 1, offset + length - 1, BACKSLASH_ESCAPES);
          builder.endSegment();
        },
        onError(code, offset) {
          const cause = printParseErrorCode(code).replace(/\B[A-Z]/g, ' $&');
          throw createSyntaxError('JSON', source, offset, cause.toLowerCase());
        },
      },
      { allowTrailingComma: true, allowEmptyContent: true },
    );
    return builder.finish().flatMap(removeMessageMarkup);
  },
};
