import { findFirstIndex } from '../core/binary-search.ts';
import type { Span } from '../core/span.ts';

/** The source whose escape style a replacement follows. */
export interface EscapeStyle {
  /** The replaced character, or a neighbour. */
  sample: string;
  /** The text around it. */
  context: string;
}

/** Converts prose to source syntax, or returns undefined if the syntax cannot represent it. */
export type Escape = (text: string, style: EscapeStyle) => string | undefined;

/** A span of the source that yields prose. */
export interface Piece extends Span {
  /** The offset of `text` in the segment. */
  offset: number;
  text: string;
  /** Whether `text` maps to the source one UTF-16 unit at a time. An escape sequence or a placeholder does not. */
  isLiteral: boolean;
  escape: Escape;
}

/** Contiguous prose, such as a paragraph or a string value. The source between two pieces is markup. */
export interface Segment {
  text: string;
  pieces: Piece[];
  /** The start time of a subtitle cue. */
  time?: string;
  /** A comment is searched for directives, and is not checked. */
  isComment?: boolean;
}

export interface Format {
  /** `source` has LF line endings and no byte-order mark. Throws a `ZhubiError` if it is invalid. */
  parse(source: string): Segment[] | Promise<Segment[]>;
  /** Whether `zhubi-disable-next-line` extends to the next blank line, because no comment may precede the prose itself. */
  disablesBlocks?: boolean;
}

/** The pieces that yield `segment.text.slice(from, to)`. A piece that is not literal is never split. */
export function slicePieces({ pieces }: Segment, from: number, to: number): Piece[] {
  const first = findFirstIndex(pieces, ({ offset, text }) => offset + text.length > from);
  const last = findFirstIndex(pieces, ({ offset }) => offset >= to);
  return pieces.slice(first, from < to ? last : first).map((piece) => {
    if (!piece.isLiteral) return piece;
    const offset = Math.max(from, piece.offset);
    const text = piece.text.slice(offset - piece.offset, to - piece.offset);
    const start = piece.start + offset - piece.offset;
    return { ...piece, offset, text, start, end: start + text.length };
  });
}

/** An `Escape` for a syntax that has no escape sequence for the characters that match `pattern`. */
export const createRejectingEscape =
  (pattern: RegExp): Escape =>
  (text) =>
    pattern.test(text) ? undefined : text;
