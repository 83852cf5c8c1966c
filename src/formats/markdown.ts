import type { SyntaxNode, Tree } from '@lezer/common';
import { applyReferenceStyle, CHARACTER_REFERENCES, escapeHtml } from './character-references.ts';
import { parseFrontMatter } from './front-matter.ts';
import { HtmlReader } from './html-reader.ts';
import { BRACES, DelimiterLimitError, markdownParser } from './markdown-syntax.ts';
import { hideMatches } from './protected.ts';
import { SegmentBuilder, type EscapeSyntax } from './segment-builder.ts';
import type { Escape, Format, Segment } from './segment.ts';
import { createSyntaxError, MAX_NESTING_DEPTH, NESTING_LIMIT_MESSAGE } from './syntax-error.ts';

const TEXT_BLOCK = /^(?:Paragraph|ATXHeading\d|SetextHeading\d|TableCell|Task)$/;
const JSX_EXPRESSION = new RegExp(BRACES, 'g');
const CONTAINER_MARKERS = new RegExp(
  String.raw`^(?:[ \t]*(?:>|[-*+][ \t]|\d{1,9}[.)][ \t])){${MAX_NESTING_DEPTH + 1}}`,
  'm',
);
/** CommonMark does not close emphasis between Chinese punctuation and a letter (`**注意：**请`), but it is still markup. */
const UNPAIRED_DELIMITERS: EscapeSyntax = { pattern: /\*\*/g, decode: () => '' };

const escapeMarkdown: Escape = (text, style) =>
  applyReferenceStyle(text.replace(/[\\`*_[\]<>&|#~${}]/g, '\\$&'), style);
const normalizeLabel = (label: string): string => label.trim().replace(/\s+/g, ' ').toLowerCase();

/** Adds the prose of a syntax tree to a builder. */
class MarkdownReader {
  readonly #builder: SegmentBuilder;
  readonly #html: HtmlReader;
  readonly #definedLabels = new Set<string>();

  constructor(source: string) {
    this.#builder = new SegmentBuilder(source, escapeMarkdown);
    this.#builder.joinsLines = true;
    this.#html = new HtmlReader(this.#builder);
  }

  read(tree: Tree): Segment[] {
    const blocks: SyntaxNode[] = [];
    tree.iterate({
      enter: ({ name, node }) => {
        if (name === 'LinkReference') this.#definedLabels.add(normalizeLabel(this.#getSource(node.firstChild!)));
        else if (name === 'RawHtml' || TEXT_BLOCK.test(name)) blocks.push(node);
        else return true;
        return false;
      },
    });
    for (const block of blocks) {
      // In an HTML block, a backslash is not an escape.
      this.#builder.escape = this.#builder.source[block.from] === '<' ? escapeHtml : escapeMarkdown;
      if (block.name === 'RawHtml') this.#readHtml(block);
      else this.#readChildren(block, 0);
      this.#html.closeInlineElements();
      this.#builder.endSegment();
    }
    return this.#builder.finish();
  }

  #getSource({ from, to }: SyntaxNode): string {
    return this.#builder.source.slice(from, to);
  }

  #readHtml(node: SyntaxNode): void {
    const fragment = this.#getSource(node);
    const isTag = !/^<(?:script|style|pre|!--)/i.test(fragment);
    this.#html.read(isTag ? hideMatches(fragment, JSX_EXPRESSION) : fragment, node.from);
  }

  #addText(start: number, end: number): void {
    if (start < end && !this.#html.isSkipping) this.#builder.addText(start, end, UNPAIRED_DELIMITERS);
  }

  /** Reads the content of `parent` that precedes the offset `end`. */
  #readChildren(parent: SyntaxNode, depth: number, end = parent.to): void {
    if (depth > MAX_NESTING_DEPTH) {
      throw createSyntaxError('Markdown', this.#builder.source, parent.from, NESTING_LIMIT_MESSAGE);
    }
    let position = parent.from;
    for (let child = parent.firstChild; child && child.from < end; child = child.nextSibling) {
      this.#addText(position, child.from);
      this.#readInline(child, depth + 1);
      position = Math.max(position, child.to);
    }
    this.#addText(position, end);
  }

  #readInline(node: SyntaxNode, depth: number): void {
    const builder = this.#builder;
    const { name, from, to } = node;
    if (name === 'HTMLTag' || name === 'Tag') return this.#readHtml(node);
    if (name === 'Comment' || name === 'JsxComment') return builder.addComment(from, to);
    if (this.#html.isSkipping) return;
    switch (name) {
      case 'Emphasis':
      case 'StrongEmphasis':
        return this.#readChildren(node, depth);
      case 'Strikethrough':
        // Struck text is usually followed by its replacement, so it is not part of the sentence around it.
        builder.endSegment();
        this.#readChildren(node, depth);
        return builder.endSegment();
      case 'Link':
      case 'Image':
        return this.#readLink(node, depth);
      case 'Escape':
        return builder.addDecoded(from, to, builder.source[from + 1]);
      case 'Entity':
        return builder.addDecoded(from, to, CHARACTER_REFERENCES.decode(this.#getSource(node)));
      case 'HardBreak':
        return builder.endSegment();
      case 'InlineCode':
      case 'Autolink':
      case 'Hidden':
        return builder.addHidden(from, to);
    }
  }

  #readLink(node: SyntaxNode, depth: number): void {
    const builder = this.#builder;
    const [opening, closing, targetOpening] = node.getChildren('LinkMark');
    const label = node.getChild('LinkLabel');
    const isShortcut = !targetOpening && (!label || label.to - label.from === '[]'.length);
    const text = builder.source.slice(opening.to - 1, closing.to);
    // The text of a shortcut reference is also its label, so a fix would break the link.
    if (isShortcut && this.#definedLabels.has(normalizeLabel(text))) return builder.addHidden(node.from, node.to);
    if (isShortcut) this.#addText(node.from, opening.to);
    else if (node.name === 'Image') builder.endSegment();
    this.#readChildren(node, depth, closing.from);
    if (isShortcut) this.#addText(closing.from, node.to);
    else if (node.name === 'Image') builder.endSegment();
  }
}

export const markdownFormat: Format = {
  async parse(source) {
    const tooDeepOffset = source.search(CONTAINER_MARKERS);
    if (tooDeepOffset >= 0) throw createSyntaxError('Markdown', source, tooDeepOffset, NESTING_LIMIT_MESSAGE);
    const { segments, bodyStart } = await parseFrontMatter(source);
    try {
      // Blank lines replace the front matter, so that offsets are unchanged.
      const tree = markdownParser.parse('\n'.repeat(bodyStart) + source.slice(bodyStart));
      return segments.concat(new MarkdownReader(source).read(tree));
    } catch (error) {
      throw error instanceof DelimiterLimitError
        ? createSyntaxError('Markdown', source, error.offset, error.message)
        : error;
    }
  },
};
