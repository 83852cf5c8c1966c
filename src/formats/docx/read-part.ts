// Extracts the prose of one WordprocessingML part (ECMA-376 part 1, §17), with the XML offsets of its text.
import { MAX_TEXT_LENGTH } from '../../core/limits.ts';
import type { Span } from '../../core/span.ts';
import { DocxError, MAX_RUN_COUNT } from './errors.ts';
import { OBJECT_PLACEHOLDER } from './writable.ts';
import { getAttribute, walkXml, type Attributes, type XmlElement, type XmlVisitor } from './xml.ts';

/** The contents of one `w:t`. */
export interface TextNode {
  element: XmlElement;
  /** The `w:rPr` of its run. */
  properties?: Span;
  value: string;
  /** Its offset in the paragraph's text. */
  offset: number;
}

export interface PartParagraph {
  element: XmlElement;
  text: string;
  nodes: TextNode[];
  /** The outermost paragraph, if this one is in a text box. */
  host?: PartParagraph;
  /** The `w:footnote` or `w:endnote` that contains it, in the form of `noteKeys`. */
  noteKey?: string;
  /** The notes that it refers to, such as `footnote 2`. */
  noteKeys: string[];
  /** Its duplicate in `mc:Fallback`, which older readers show instead. */
  fallback?: PartParagraph;
}

export interface Part {
  name: string;
  xml: string;
  root: XmlElement;
  /** In the order of their start tags. */
  paragraphs: PartParagraph[];
}

/** State that all parts of a document share. */
export interface ReadContext {
  runCount: number;
  /** Of all the text read so far, with the duplicates in fallbacks. */
  textLength: number;
}

/** Elements with no prose in the current text. `w:rt` is the pinyin above ruby text. */
const SKIPPED_ELEMENTS = new Set(['w:del', 'w:moveFrom', 'w:rt']);
/** Elements that stand in the text as one placeholder. `symEx` is an emoji. */
const OPAQUE_ELEMENTS = new Set(['w:fldSimple', 'm:oMath', 'm:oMathPara', 'w:object', 'w:sym', 'symEx']);
const CHARACTER_BY_RUN_CONTENT = new Map([
  ['w:tab', '\t'],
  ['w:ptab', '\t'],
  ['w:br', '\n'],
  ['w:cr', '\n'],
  ['w:noBreakHyphen', '\u2011'],
]);
const OUTER_WHITESPACE = /^[ \t\r\n]+|(?<![ \t\r\n])[ \t\r\n]+$/g;

interface Alternatives {
  /** Indices into the part's paragraphs. */
  choiceIndex: number;
  fallbackIndex?: number;
  /** The number of paragraphs that are open around the element. */
  depth: number;
}

class PartReader implements XmlVisitor {
  readonly paragraphs: PartParagraph[] = [];
  /** The XML offsets of the `w:fldChar` elements that begin the fields still open. */
  readonly openFields: number[] = [];
  readonly #ignoredFields: ReadonlySet<number>;
  readonly #context: ReadContext;
  readonly #openParagraphs: PartParagraph[] = [];
  readonly #openRuns: { properties?: XmlElement }[] = [];
  readonly #openAlternatives: Alternatives[] = [];
  /** The elements with an `xml:space` attribute that are open. */
  readonly #spaceScopes: { element: XmlElement; isPreserved: boolean }[] = [];
  /** A content control whose text Word regenerates, so that a fix would be lost. */
  #generatedControl?: XmlElement;
  #noteKey?: string;
  #value = '';

  constructor(context: ReadContext, ignoredFields: readonly number[] = []) {
    this.#context = context;
    this.#ignoredFields = new Set(ignoredFields);
  }

  onOpen(element: XmlElement, attributes: Attributes): 'skip' | void {
    const { name, parent } = element;
    if (SKIPPED_ELEMENTS.has(name)) return 'skip';
    if (OPAQUE_ELEMENTS.has(name) || (name === 'w:sdtContent' && parent === this.#generatedControl)) {
      this.#appendText(OBJECT_PLACEHOLDER);
      return 'skip';
    }
    const space = attributes['xml:space'];
    if (space) this.#spaceScopes.push({ element, isPreserved: space === 'preserve' });

    if (name === 'w:p') this.#openParagraph(element);
    else if (name === 'w:r') this.#openRuns.push({});
    else if (parent?.name === 'w:r' && name.startsWith('w:')) this.#openRunContent(element, attributes);
    else if (name === 'wp:inline') this.#appendText(OBJECT_PLACEHOLDER);
    else if (name === 'w:dataBinding' || name === 'w:showingPlcHdr') this.#generatedControl = parent?.parent;
    else if (name === 'w:footnote' || name === 'w:endnote')
      this.#noteKey = `${name.slice(2)} ${getAttribute(attributes, 'id')}`;
    else if (name === 'w:altChunk') throw new DocxError('embedded-content');
    else if (name === 'mc:AlternateContent')
      this.#openAlternatives.push({ choiceIndex: this.paragraphs.length, depth: this.#openParagraphs.length });
    else if (name === 'mc:Fallback' && parent?.name === 'mc:AlternateContent')
      this.#openAlternatives.at(-1)!.fallbackIndex = this.paragraphs.length;
  }

  onText(text: string, parent: XmlElement): void {
    if (parent.name === 'w:t') this.#value += this.#countText(text);
  }

  onClose(element: XmlElement): void {
    const { name, parent } = element;
    if (name === 'w:t' && parent?.name === 'w:r') this.#addTextNode(element);
    else if (name === 'w:r') this.#openRuns.pop();
    else if (name === 'w:p') this.#openParagraphs.pop();
    else if (name === 'mc:AlternateContent') this.#pairFallbacks(this.#openAlternatives.pop()!);
    if (this.#spaceScopes.at(-1)?.element === element) this.#spaceScopes.pop();
  }

  /** The paragraph that receives text, unless the reader is in a field or in the fallback of inline content. */
  get #target(): PartParagraph | undefined {
    const alternatives = this.#openAlternatives.at(-1);
    const isInlineFallback =
      alternatives?.fallbackIndex !== undefined && alternatives.depth === this.#openParagraphs.length;
    return isInlineFallback || this.openFields.length > 0 ? undefined : this.#openParagraphs.at(-1);
  }

  #appendText(text: string): void {
    const paragraph = this.#target;
    if (paragraph) paragraph.text += this.#countText(text);
  }

  /** Stops reading once the document's text is sure to exceed the limit, even if a fallback duplicates all of it. */
  #countText(text: string): string {
    if ((this.#context.textLength += text.length) > 2 * MAX_TEXT_LENGTH) throw new DocxError('text-length');
    return text;
  }

  #openParagraph(element: XmlElement): void {
    if (this.paragraphs.length >= MAX_RUN_COUNT) throw new DocxError('run-count');
    const host = this.#openParagraphs.at(0);
    const paragraph = { element, text: '', nodes: [], host, noteKey: this.#noteKey, noteKeys: [] };
    this.paragraphs.push(paragraph);
    this.#openParagraphs.push(paragraph);
  }

  #openRunContent(element: XmlElement, attributes: Attributes): void {
    const { name, start } = element;
    if (name === 'w:t') this.#value = '';
    else if (name === 'w:rPr') this.#openRuns.at(-1)!.properties = element;
    else if (name === 'w:footnoteReference' || name === 'w:endnoteReference')
      this.#openParagraphs
        .at(0)
        ?.noteKeys.push(`${name.slice(2, -'Reference'.length)} ${getAttribute(attributes, 'id')}`);
    else if (name === 'w:fldChar') {
      const type = getAttribute(attributes, 'fldCharType');
      if (type === 'end') this.openFields.pop();
      if (type !== 'begin' || this.#ignoredFields.has(start)) return;
      this.#appendText(OBJECT_PLACEHOLDER);
      this.openFields.push(start);
    } else this.#appendText(CHARACTER_BY_RUN_CONTENT.get(name) ?? '');
  }

  #addTextNode(element: XmlElement): void {
    const paragraph = this.#target;
    const value = this.#spaceScopes.at(-1)?.isPreserved ? this.#value : this.#value.replace(OUTER_WHITESPACE, '');
    if (!paragraph || value === '') return;
    if (++this.#context.runCount > MAX_RUN_COUNT) throw new DocxError('run-count');
    const { properties } = this.#openRuns.at(-1)!;
    paragraph.nodes.push({ element, properties, value, offset: paragraph.text.length });
    // Word shows these as spaces: a tab or a line break is an element of its own.
    paragraph.text += value.replace(/[\t\r\n]/g, ' ');
  }

  /** Removes the fallback's paragraphs that duplicate the choice's. Any others remain paragraphs of their own. */
  #pairFallbacks({ choiceIndex, fallbackIndex }: Alternatives): void {
    if (fallbackIndex === undefined) return;
    const choices = this.paragraphs.slice(choiceIndex, fallbackIndex);
    for (const [index, paragraph] of this.paragraphs.splice(fallbackIndex).entries()) {
      let choice = choices.at(index);
      while (choice?.fallback) choice = choice.fallback;
      if (choice?.text === paragraph.text) choice.fallback = paragraph;
      else this.paragraphs.push(paragraph);
    }
  }
}

export function readPart(name: string, xml: string, context: ReadContext): Part {
  const initialContext = { ...context };
  let reader = new PartReader(context);
  const root = walkXml(xml, name, reader);
  // A field that never ends would hide the rest of the part from the checker.
  if (reader.openFields.length > 0) {
    Object.assign(context, initialContext);
    walkXml(xml, name, (reader = new PartReader(context, reader.openFields)));
  }
  return { name, xml, root, paragraphs: reader.paragraphs };
}
