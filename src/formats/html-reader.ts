import { QuoteType, Tokenizer } from 'htmlparser2';
import type { Span } from '../core/span.ts';
import { CHARACTER_REFERENCES, escapeHtml, formatReference } from './character-references.ts';
import { INLINE_ELEMENTS } from './elements.ts';
import type { SegmentBuilder } from './segment-builder.ts';
import type { Escape } from './segment.ts';

const PROSE_ATTRIBUTES = new Set(['alt', 'title', 'placeholder', 'aria-label']);
/** The elements whose content is not checked, by what they are to the sentence around them. */
const SKIPPED_ELEMENTS = new Map<string, 'block' | 'word' | 'annotation'>([
  ...['script', 'style', 'pre', 'xmp', 'i18n'].map((name) => [name, 'block'] as const),
  ...['code', 'kbd', 'samp', 'var', 'tt', 'math', 'xliff:g'].map((name) => [name, 'word'] as const),
  ...['rt', 'rp'].map((name) => [name, 'annotation'] as const),
]);

const escapeUnquoted: Escape = (text, style) => escapeHtml(text, style).replace(/[\s=`]/g, formatReference);
const ignoreToken = (): void => undefined;

/** Adds the prose of HTML fragments to a builder. An element may start in one fragment and end in another. */
export class HtmlReader {
  readonly #builder: SegmentBuilder;
  #skipped?: { name: string; depth: number };
  /** The offset after the last `</a>`. */
  #linkEnd?: number;

  constructor(builder: SegmentBuilder) {
    this.#builder = builder;
  }

  /** Whether the current position is inside an element whose content is not checked. */
  get isSkipping(): boolean {
    return this.#skipped !== undefined;
  }

  /** Closes an inline element such as `<code>` that is still open at the end of a Markdown block. */
  closeInlineElements(): void {
    if (this.#skipped && SKIPPED_ELEMENTS.get(this.#skipped.name) !== 'block') this.#skipped = undefined;
  }

  /** `fragment` starts at `offset` of the builder's source. */
  read(fragment: string, offset: number): void {
    const builder = this.#builder;
    const getName = (start: number, end: number): string => fragment.slice(start, end).toLowerCase();
    let tag = { name: '', start: 0 };
    let attribute: { name: string; value?: Span } = { name: '' };
    const tokenizer = new Tokenizer(
      {
        decodeEntities: false,
        recognizeSelfClosing: true,
        recognizeCDATA: true,
        xmlMode: /^\s*<\?xml/i.test(fragment),
      },
      {
        ontext: (start, end) => {
          if (!this.#skipped) builder.addText(offset + start, offset + end, CHARACTER_REFERENCES);
        },
        // Feeds hold HTML in CDATA sections.
        oncdata: (start, end, suffixLength) => {
          const content = fragment.slice(start, end - suffixLength).replaceAll('<![', '<!-');
          if (!this.#skipped) new HtmlReader(builder).read(content, offset + start);
        },
        oncomment: (start, end) => builder.addComment(offset + start, offset + end),
        onopentagname: (start, end) => (tag = { name: getName(start, end), start: offset + start - 1 }),
        onopentagend: (end) => this.#openElement(tag.name, tag.start, offset + end + 1),
        onselfclosingtag: (end) => {
          this.#openElement(tag.name, tag.start, offset + end + 1);
          this.#closeElement(tag.name, offset + end + 1);
        },
        onclosetag: (start, end) => this.#closeElement(getName(start, end), offset + end + 1),
        onattribname: (start, end) => (attribute = { name: getName(start, end) }),
        onattribdata: (start, end) => (attribute.value = { start: offset + start, end: offset + end }),
        onattribend: (quote) => {
          if (attribute.value && PROSE_ATTRIBUTES.has(attribute.name)) this.#addAttribute(attribute.value, quote);
        },
        onattribentity: ignoreToken,
        ontextentity: ignoreToken,
        ondeclaration: ignoreToken,
        onprocessinginstruction: ignoreToken,
        onend: ignoreToken,
      },
    );
    tokenizer.write(fragment);
    tokenizer.end();
  }

  #addAttribute({ start, end }: Span, quote: QuoteType): void {
    const isUnquoted = quote === QuoteType.Unquoted;
    // An unquoted value in braces is a JSX expression.
    if (this.#skipped || (isUnquoted && this.#builder.source[start] === '{')) return;
    const builder = this.#builder.createNested(isUnquoted ? escapeUnquoted : escapeHtml);
    builder.joinsLines = true;
    builder.addText(start, end, CHARACTER_REFERENCES);
    builder.endSegment();
  }

  #openElement(name: string, start: number, end: number): void {
    const builder = this.#builder;
    const role = SKIPPED_ELEMENTS.get(name);
    // The end tag of an annotation is optional.
    if (role === 'annotation' && this.#isInAnnotation()) this.#skipped = undefined;
    if (this.#skipped) {
      if (this.#skipped.name === name) this.#skipped.depth++;
      return;
    }
    if (role) this.#skipped = { name, depth: 1 };
    if (role === 'word' || name === 'img') builder.addHidden(start, end);
    else if (role !== 'annotation' && !INLINE_ELEMENTS.has(name)) builder.endSegment();
    // Adjacent links are the items of a menu.
    else if (name === 'a' && this.#linkEnd !== undefined && !/\S/.test(builder.source.slice(this.#linkEnd, start))) {
      builder.endSegment();
    }
    if (name === 'a') this.#linkEnd = undefined;
  }

  #closeElement(name: string, end: number): void {
    if (name === 'ruby' && this.#isInAnnotation()) this.#skipped = undefined;
    else if (this.#skipped) {
      if (this.#skipped.name === name && --this.#skipped.depth === 0) this.#skipped = undefined;
      // An unclosed inline element ends with its block.
      else if (/^(?:p|div|li|td|th|h\d)$/.test(name)) {
        this.closeInlineElements();
        this.#builder.endSegment();
      }
    } else if (name === 'a') this.#linkEnd = end;
    else if (!INLINE_ELEMENTS.has(name) && name !== 'img') this.#builder.endSegment();
  }

  #isInAnnotation(): boolean {
    return SKIPPED_ELEMENTS.get(this.#skipped?.name ?? '') === 'annotation';
  }
}
