import { HIDDEN } from '../core/placeholder.ts';
import type { Span } from '../core/span.ts';
import type { Escape, Piece, Segment } from './segment.ts';

/** The escape sequences of a syntax. */
export interface EscapeSyntax {
  /** Has the flag `g`. */
  pattern: RegExp;
  /** An empty result makes the match markup. */
  decode(sequence: string): string;
}

/** Between two of these, a soft line break renders as nothing. It is tested on UTF-16 units. */
const WIDE_CHARACTER = /[\u2014\u2018-\u201d\u2026\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\udc00-\udfff\ud840-\ud8bf]/;
const LINE_BREAK = /(?<![ \t])[ \t]*\n[ \t\n]*/g;

/** Collects the segments of `source`. All offsets are into `source`. */
export class SegmentBuilder {
  readonly source: string;
  /** Applies to the pieces that are added next. */
  escape: Escape;
  /** Whether a line break is a soft wrap within a sentence. */
  joinsLines = false;
  readonly #segments: Segment[];
  #pieces: Piece[] = [];
  #length = 0;
  #softBreak?: Span;

  constructor(source: string, escape: Escape, segments: Segment[] = []) {
    this.source = source;
    this.escape = escape;
    this.#segments = segments;
  }

  /** A builder for a segment that is nested in the current one, such as an attribute. Both collect into one list. */
  createNested(escape: Escape): SegmentBuilder {
    return new SegmentBuilder(this.source, escape, this.#segments);
  }

  addPiece({ start, end, text, isLiteral, escape }: Omit<Piece, 'offset'>): void {
    if (text === '') return;
    const [softBreak, previous] = [this.#softBreak, this.#pieces.at(-1)];
    this.#softBreak = undefined;
    if (softBreak && previous && !(WIDE_CHARACTER.test(previous.text.at(-1)!) && WIDE_CHARACTER.test(text[0]))) {
      this.addDecoded(softBreak.start, softBreak.end, ' ');
    }
    this.#pieces.push({ offset: this.#length, start, end, text, isLiteral, escape });
    this.#length += text.length;
  }

  addDecoded(start: number, end: number, text: string): void {
    this.addPiece({ start, end, text, isLiteral: false, escape: this.escape });
  }

  /** Adds a placeholder for content that is part of the sentence but is not checked, such as inline code. */
  addHidden(start: number, end: number): void {
    this.addDecoded(start, end, HIDDEN);
  }

  /** Adds prose, decoding the escape sequences of `syntax`. */
  addText(start: number, end: number, syntax?: EscapeSyntax): void {
    let position = start;
    if (syntax) {
      for (const { 0: sequence, index } of this.source.slice(start, end).matchAll(syntax.pattern)) {
        this.#addLines(position, start + index);
        position = start + index + sequence.length;
        this.addDecoded(start + index, position, syntax.decode(sequence));
      }
    }
    this.#addLines(position, end);
  }

  addComment(start: number, end: number): void {
    const text = this.source.slice(start, end);
    const piece = { offset: 0, start, end, text, isLiteral: true, escape: this.escape };
    this.#segments.push({ text, pieces: [piece], isComment: true });
  }

  endSegment(time?: string): void {
    const pieces = this.#pieces;
    this.#softBreak = undefined;
    if (pieces.length === 0) return;
    this.#segments.push({ text: pieces.map(({ text }) => text).join(''), pieces, time });
    this.#pieces = [];
    this.#length = 0;
  }

  finish(): Segment[] {
    this.endSegment();
    return this.#segments;
  }

  #addLiteral(start: number, end: number): void {
    this.addPiece({ start, end, text: this.source.slice(start, end), isLiteral: true, escape: this.escape });
  }

  #addLines(start: number, end: number): void {
    if (start >= end) return;
    let position = start;
    const text = this.source.slice(start, end);
    if (this.joinsLines && text.includes('\n')) {
      for (const { 0: lineBreak, index } of text.matchAll(LINE_BREAK)) {
        this.#addLiteral(position, start + index);
        position = start + index + lineBreak.length;
        // A blank line separates paragraphs.
        if (lineBreak.indexOf('\n') !== lineBreak.lastIndexOf('\n')) this.addDecoded(start + index, position, '\n');
        else this.#softBreak = { start: start + index, end: position };
      }
    } else if (this.#softBreak) position += /^[ \t]*/.exec(text)![0].length;
    this.#addLiteral(position, end);
  }
}
