import { isCollection, isPair, isScalar, parseAllDocuments, type Document, type Scalar } from 'yaml';
import { BACKSLASH_ESCAPES, escapeDoubleQuoted } from './backslash-escapes.ts';
import { removeMessageMarkup } from './messages.ts';
import { SegmentBuilder, type EscapeSyntax } from './segment-builder.ts';
import { createRejectingEscape, type Escape, type Format, type Segment } from './segment.ts';
import { createSyntaxError, MAX_NESTING_DEPTH, NESTING_LIMIT_MESSAGE } from './syntax-error.ts';

const DOUBLED_QUOTE: EscapeSyntax = { pattern: /''/g, decode: () => "'" };
/** A plain scalar has no escapes, and these characters may end it or change its type. */
const escapePlainScalar = createRejectingEscape(/[:#,[\]{}&*!|>'"%@`\\]/);
const ESCAPES: Record<Scalar.Type, Escape> = {
  PLAIN: escapePlainScalar,
  QUOTE_SINGLE: (text) => text.replaceAll("'", "''"),
  QUOTE_DOUBLE: escapeDoubleQuoted,
  BLOCK_FOLDED: (text) => text,
  BLOCK_LITERAL: (text) => text,
};

function addScalar(builder: SegmentBuilder, { type = 'PLAIN', range }: Scalar): void {
  const [start, end] = range!;
  builder.escape = ESCAPES[type];
  builder.joinsLines = type !== 'BLOCK_LITERAL';
  if (type === 'PLAIN') builder.addText(start, end);
  else if (type === 'QUOTE_SINGLE') builder.addText(start + 1, end - 1, DOUBLED_QUOTE);
  else if (type === 'QUOTE_DOUBLE') builder.addText(start + 1, end - 1, BACKSLASH_ESCAPES);
  // The first line of a block scalar is its header.
  else builder.addText(builder.source.indexOf('\n', start) + 1 || end, end);
  builder.endSegment();
}

/** Other parsers accept a closing quote on a line of its own without indentation, so that is moved up if parsing fails. */
function parseDocuments(source: string): Document.Parsed[] {
  // The check for duplicate keys takes quadratic time.
  const options = { schema: 'failsafe', uniqueKeys: false, prettyErrors: false };
  const documents = parseAllDocuments(source, options);
  const isUnclosed = documents.some(({ errors }) => errors.some(({ code }) => code === 'MISSING_CHAR'));
  return isUnclosed ? parseAllDocuments(source.replace(/(\n *)(['"])(?= *$)/gm, '$2$1'), options) : documents;
}

/** The string values of `source`, except those under a key that matches `excludedKey`. */
export function parseYaml(source: string, excludedKey?: RegExp): Segment[] {
  const builder = new SegmentBuilder(source, escapePlainScalar);
  let previousEnd = 0;
  // The parser keeps no offsets of comments, but they are all between scalars.
  const addCommentsUntil = (end: number): void => {
    for (const { 0: comment, index } of source.slice(previousEnd, end).matchAll(/#.*/g)) {
      builder.addComment(previousEnd + index, previousEnd + index + comment.length);
    }
  };
  const visitNode = (node: unknown, isProse: boolean, depth: number): void => {
    if (isPair(node)) {
      visitNode(node.key, false, depth);
      visitNode(node.value, isProse && !(isScalar(node.key) && excludedKey?.test(String(node.key.value))), depth);
    } else if (isCollection(node)) {
      if (depth === MAX_NESTING_DEPTH) throw createSyntaxError('YAML', source, node.range![0], NESTING_LIMIT_MESSAGE);
      for (const item of node.items) visitNode(item, isProse, depth + 1);
    } else if (isScalar(node) && node.range) {
      addCommentsUntil(node.range[0]);
      previousEnd = node.range[1];
      if (isProse) addScalar(builder, node);
    }
  };
  for (const { errors, contents } of parseDocuments(source)) {
    if (errors.length > 0) {
      const [{ code, pos, message }] = errors;
      throw createSyntaxError('YAML', source, pos[0], code === 'RESOURCE_EXHAUSTION' ? NESTING_LIMIT_MESSAGE : message);
    }
    visitNode(contents, true, 0);
  }
  addCommentsUntil(source.length);
  return builder.finish().flatMap(removeMessageMarkup);
}

export const yamlFormat: Format = { parse: (source) => parseYaml(source) };
