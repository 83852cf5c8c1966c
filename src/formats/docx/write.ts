// Maps replacements and comments from a document's text to its XML.
import { getContext } from '../../core/line-column.ts';
import { applyReplacements, shiftSpan, type Replacement, type Span } from '../../core/span.ts';
import { addComments, readCommentsXml } from './comments-part.ts';
import { Annotator, formatCommentEnd, formatCommentStart } from './markup.ts';
import type { Part, PartParagraph, TextNode } from './read-part.ts';
import { findIndexAtOffset, getParagraphAt, type WordDocument } from './read.ts';
import { rewriteRun, type NodeEdit } from './rewrite-run.ts';
import { isWritableReplacement, trimReplacement } from './writable.ts';
import { appendChild } from './xml.ts';

export interface WriteOptions {
  /** Sorted, disjoint changes to the document's text. Each must satisfy `isWritableReplacement`. */
  replacements?: readonly Replacement[];
  /** Comments on spans of the document's original text. */
  comments?: readonly (Span & { text: string })[];
  /** Whether the replacements are tracked changes (the default) or are applied directly. */
  tracksChanges?: boolean;
  /** Of the revisions and comments. The default is `朱笔`. */
  author?: string;
  /** Of the revisions and comments. The default is now. */
  date?: Date;
}

const getNodeEnd = ({ offset, value }: TextNode): number => offset + value.length;

/** The nodes that overlap `span`. For an empty span, the node that precedes it, else the one that follows. */
function findNodes({ nodes }: PartParagraph, { start, end }: Span): TextNode[] {
  const getIndexAt = (offset: number): number => findIndexAtOffset(nodes, offset, (node) => node.offset);
  if (start < end)
    return nodes
      .slice(Math.max(0, getIndexAt(start)), getIndexAt(end - 1) + 1)
      .filter((node) => getNodeEnd(node) > start);
  const index = getIndexAt(start - 1);
  return [index >= 0 && getNodeEnd(nodes[index]) >= start ? nodes[index] : nodes[index + 1]];
}

/** Collects the edits of each part's XML. */
class DocumentWriter {
  readonly #document: WordDocument;
  readonly #annotator: Annotator;
  readonly #nodeEditsByPart = new Map<Part, Map<TextNode, NodeEdit[]>>();
  /** Markup to add at the end of paragraphs of the main part. */
  readonly #appendedMarkup = new Map<PartParagraph, string>();
  readonly #paragraphByNoteKey: Map<string | undefined, PartParagraph>;
  readonly #commentTextById = new Map<number, string>();

  constructor(document: WordDocument, annotator: Annotator) {
    [this.#document, this.#annotator] = [document, annotator];
    this.#paragraphByNoteKey = new Map(
      document.parts[0].paragraphs.flatMap((paragraph) => paragraph.noteKeys.map((key) => [key, paragraph] as const)),
    );
  }

  /** Each run receives as many new characters as it loses, and the last run any others, so that each keeps its format. */
  replaceText(replacement: Replacement): void {
    const { text } = this.#document;
    if (!isWritableReplacement(text, replacement))
      throw new RangeError(`The replacement at offset ${replacement.start} changes the structure of the document.`);
    const trimmed = trimReplacement(text, replacement);
    if (trimmed.start === trimmed.end && trimmed.text === '') return;
    const paragraph = getParagraphAt(this.#document, trimmed.start);
    const span = shiftSpan(trimmed, -paragraph.start);
    const characters = [...span.text];
    for (let source: PartParagraph | undefined = paragraph.source; source; source = source.fallback) {
      const nodes = findNodes(source, span);
      let usedCount = 0;
      for (const node of nodes) {
        const start = Math.max(0, span.start - node.offset);
        const end = Math.min(node.value.length, span.end - node.offset);
        const count = node === nodes.at(-1) ? Infinity : [...node.value.slice(start, end)].length;
        const inserted = characters.slice(usedCount, (usedCount += count)).join('');
        this.#addNodeEdit(paragraph.part, node, { start, end, text: inserted });
      }
    }
  }

  /**
   * Word anchors comments only in the body. One elsewhere goes to the end of the paragraph that holds the text box or
   * refers to the note, or else of the first paragraph, and quotes its context.
   */
  addComment(comment: Span & { text: string }): void {
    const { text, parts } = this.#document;
    const id = this.#annotator.allocateId();
    const { story, part, source, start: paragraphStart } = getParagraphAt(this.#document, comment.start);
    const span = shiftSpan(comment, -paragraphStart);
    const nodes = story === 'body' && span.start < span.end ? findNodes(source, span) : [];
    if (nodes.length > 0) {
      const [first, last] = [nodes[0], nodes.at(-1)!];
      this.#addMarkup(part, first, Math.max(span.start, first.offset), formatCommentStart(id, first.element));
      this.#addMarkup(part, last, Math.min(span.end, getNodeEnd(last)), formatCommentEnd(id, last.element));
      this.#commentTextById.set(id, comment.text);
      return;
    }
    const anchor =
      part === parts[0]
        ? (source.host ?? source)
        : (this.#paragraphByNoteKey.get(source.noteKey) ?? parts[0].paragraphs.at(0));
    if (!anchor) throw new RangeError('The document has no body paragraph to attach a comment to.');
    const markup = formatCommentStart(id, anchor.element) + formatCommentEnd(id, anchor.element);
    this.#appendedMarkup.set(anchor, (this.#appendedMarkup.get(anchor) ?? '') + markup);
    const { before, after } = getContext(text, comment);
    const quote = `${before}【${text.slice(comment.start, comment.end)}】${after}`;
    this.#commentTextById.set(id, `${comment.text}\n${story}: ${quote}`);
  }

  async writePackage(tracksChanges: boolean): Promise<Uint8Array<ArrayBuffer>> {
    const { parts, container } = this.#document;
    const xmlByName = await addComments(this.#document, this.#commentTextById, this.#annotator);
    for (const part of parts) {
      const xmlEdits = Array.from(this.#nodeEditsByPart.get(part) ?? [], ([node, edits]) => {
        const sortedEdits = edits.toSorted((a, b) => a.start - b.start || a.end - b.end);
        return rewriteRun(part.xml, node, sortedEdits, tracksChanges, this.#annotator);
      });
      if (part === parts[0])
        for (const [{ element }, markup] of this.#appendedMarkup) xmlEdits.push(appendChild(element, markup));
      xmlEdits.sort((a, b) => a.start - b.start);
      if (xmlEdits.length > 0) xmlByName.set(part.name, applyReplacements(part.xml, xmlEdits));
    }
    return container.write(xmlByName);
  }

  #addMarkup(part: Part, node: TextNode, paragraphOffset: number, markup: string): void {
    const offset = paragraphOffset - node.offset;
    this.#addNodeEdit(part, node, { start: offset, end: offset, text: '', markup });
  }

  #addNodeEdit(part: Part, node: TextNode, edit: NodeEdit): void {
    const editsByNode = this.#nodeEditsByPart.get(part) ?? new Map<TextNode, NodeEdit[]>();
    const edits = editsByNode.get(node) ?? [];
    edits.push(edit);
    this.#nodeEditsByPart.set(part, editsByNode.set(node, edits));
  }
}

/** The bytes of `document` with replacements and comments. Parts with neither are copied unchanged. */
export async function writeDocx(document: WordDocument, options: WriteOptions): Promise<Uint8Array<ArrayBuffer>> {
  const { replacements = [], comments = [], tracksChanges = true, author = '朱笔', date = new Date() } = options;
  const sources = [...document.parts.map(({ xml }) => xml), (await readCommentsXml(document)) ?? ''];
  const writer = new DocumentWriter(document, new Annotator(author, date, sources));
  for (const replacement of replacements) writer.replaceText(replacement);
  for (const comment of comments) writer.addComment(comment);
  return writer.writePackage(tracksChanges);
}
