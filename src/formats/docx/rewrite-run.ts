// Rewrites one `w:t`, splitting its run where a revision or a comment begins or ends.
import type { Replacement } from '../../core/span.ts';
import { declareWordPrefix, formatText, type Annotator } from './markup.ts';
import type { TextNode } from './read-part.ts';
import type { XmlElement } from './xml.ts';

/** A change to a node's value. If `markup` is set, it is inserted between runs at `start`, and nothing is replaced. */
export interface NodeEdit extends Replacement {
  markup?: string;
}

/** How many of the text's two enclosing elements are open. The outer one is an existing tracked insertion, if any. */
const [OUTSIDE, IN_INSERTION, IN_RUN] = [0, 1, 2];

/** Writes the pieces of a split run, and closes and reopens the enclosing elements between them. */
class RunSplitter {
  readonly #xml: string;
  readonly #node: TextNode;
  readonly #annotator: Annotator;
  readonly #run: XmlElement;
  readonly #insertion?: XmlElement;
  readonly #declaration: string;
  readonly #result: Replacement;
  #level: number;

  constructor(xml: string, node: TextNode, annotator: Annotator) {
    [this.#xml, this.#node, this.#annotator] = [xml, node, annotator];
    const run = (this.#run = node.element.parent!);
    this.#insertion = ['w:ins', 'w:moveTo'].includes(run.parent!.name) ? run.parent : undefined;
    this.#declaration = declareWordPrefix(node.element);
    // Start tags that directly precede the text are rewritten with it, so that no empty element remains.
    const { start, end } = node.element;
    this.#result = { start, end, text: '' };
    this.#level = IN_RUN;
    if (!this.#isBlank(node.properties?.end ?? run.contentStart, start)) return;
    [this.#result.start, this.#level] = [run.start, IN_INSERTION];
    if (this.#insertion && this.#isBlank(this.#insertion.contentStart, run.start))
      [this.#result.start, this.#level] = [this.#insertion.start, OUTSIDE];
  }

  keepText(text: string): void {
    if (text) this.#write(IN_RUN, formatText(this.#node.element.tagName, text, this.#getOwnDeclaration()));
  }

  /** A deletion nests in another author's insertion, as Word writes it. */
  deleteText(text: string): void {
    if (text) this.#write(IN_INSERTION, this.#formatRevision('w:del', formatText('w:delText', text)));
  }

  insertText(text: string): void {
    if (text) this.#write(OUTSIDE, this.#formatRevision('w:ins', formatText('w:t', text)));
  }

  insertMarkup(markup: string): void {
    this.#write(OUTSIDE, markup);
  }

  finish(): Replacement {
    const [run, insertion] = [this.#run, this.#insertion];
    if (!this.#isBlank(this.#node.element.end, run.contentEnd)) this.#write(IN_RUN, '');
    else if (insertion && this.#isBlank(run.end, insertion.contentEnd)) {
      this.#write(OUTSIDE, '');
      this.#result.end = insertion.end;
    } else {
      this.#write(IN_INSERTION, '');
      this.#result.end = run.end;
    }
    return this.#result;
  }

  #isBlank(start: number, end: number): boolean {
    return this.#xml.slice(start, end).trim() === '';
  }

  /** The namespace declaration that the text's own tag name needs, if its start tag had one. */
  #getOwnDeclaration(): string {
    const { start, contentStart } = this.#node.element;
    return (
      this.#xml
        .slice(start, contentStart)
        .match(/\sxmlns[^=]*=\s*(?:"[^"]*"|'[^']*')/g)
        ?.join('') ?? ''
    );
  }

  #copyRunStart(): string {
    const { start, contentStart } = this.#run;
    return this.#annotator.renumberIds(this.#xml.slice(start, this.#node.properties?.end ?? contentStart));
  }

  #formatRevision(tagName: string, content: string): string {
    const run = `${this.#copyRunStart()}${content}</${this.#run.tagName}>`;
    return `<${tagName}${this.#declaration} ${this.#annotator.formatAttributes()}>${run}</${tagName}>`;
  }

  #write(level: number, markup: string): void {
    const insertion = this.#insertion;
    let tags = '';
    if (this.#level === IN_RUN && level < IN_RUN) tags += `</${this.#run.tagName}>`;
    if (insertion && this.#level > OUTSIDE && level === OUTSIDE) tags += `</${insertion.tagName}>`;
    if (insertion && this.#level === OUTSIDE && level > OUTSIDE)
      tags += this.#annotator.renumberIds(this.#xml.slice(insertion.start, insertion.contentStart));
    if (this.#level < IN_RUN && level === IN_RUN) tags += this.#copyRunStart();
    this.#result.text += tags + markup;
    this.#level = level;
  }
}

/** The edit of the part's `xml` that makes `edits`, which are sorted, to `node`. */
export function rewriteRun(
  xml: string,
  node: TextNode,
  edits: readonly NodeEdit[],
  tracksChanges: boolean,
  annotator: Annotator,
): Replacement {
  const splitter = new RunSplitter(xml, node, annotator);
  let [offset, pendingText] = [0, ''];
  for (const { start, end, text, markup } of edits) {
    pendingText += node.value.slice(offset, start);
    offset = Math.max(offset, end);
    if (markup === undefined && !tracksChanges) {
      pendingText += text;
      continue;
    }
    splitter.keepText(pendingText);
    pendingText = '';
    if (markup !== undefined) splitter.insertMarkup(markup);
    splitter.deleteText(node.value.slice(start, end));
    splitter.insertText(text);
  }
  splitter.keepText(pendingText + node.value.slice(offset));
  return splitter.finish();
}
