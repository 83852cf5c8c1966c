// Extensions of the CommonMark parser: GFM, MDX, Vue, VitePress and MkDocs syntax, maths, footnotes and wikilinks.
import {
  parser,
  Strikethrough,
  Table,
  TaskList,
  type BlockContext,
  type BlockParser,
  type InlineContext,
  type InlineParser,
  type Line,
  type MarkdownConfig,
} from '@lezer/markdown';

/** Bounds the search for the end of an inline construct, which keeps the time linear. */
const MAX_INLINE_LENGTH = 2000;
/** Inline parsing is quadratic in a paragraph's length, so a longer paragraph is split at a line break. */
const PARAGRAPH_SPLIT_LENGTH = 10_000;
/** A paragraph that is still longer than this, because it is one line, has a limit on its delimiters. */
const [LONG_PARAGRAPH_LENGTH, MAX_DELIMITER_COUNT] = [20_000, 1000];
const DELIMITER_CODES = new Set([...'*_~[]'].map((character) => character.charCodeAt(0)));
const CONTAINER_INDENT = 4;

/** Balanced braces, up to 5 deep. */
export const BRACES = Array.from({ length: 4 }).reduce<string>(
  (inner) => String.raw`\{(?:[^{}]|${inner})*\}`,
  String.raw`\{[^{}]*\}`,
);

/** Blocks without Markdown content. One starts at a line that matches `start`, and ends with one that matches `end`. */
const RAW_BLOCKS: { name: string; start: RegExp; end: RegExp; interruptsParagraph?: boolean }[] = [
  { name: 'RawHtml', start: /^<(?:script|style|pre)(?:\s|>|$)/i, end: /<\/(?:script|style|pre)>|^<s[^<>]*\/>\s*$/i },
  { name: 'RawHtml', start: /^<!--(?!.*-->)/, end: /-->/ },
  // A tag with one attribute a line. Its last line would be a block quote.
  {
    name: 'RawHtml',
    start: /^<[a-z][\w.:-]*(?:\s+[\w:@#{-](?:=>|[^>])*)?\s*$/i,
    end: /(?<!=)>\s*$|^\s*$/,
    interruptsParagraph: true,
  },
  { name: 'Ignored', start: /^\$\$(?!.*\$\$)/, end: /.\$\$|^\$\$\s*$|^\s*$/, interruptsParagraph: true },
  { name: 'Ignored', start: /^import\s+(?:['"{*]|\w+(?:,|\s+from\b))/, end: /^\s*$/ },
  { name: 'Ignored', start: /^export\s+(?:[{*]|(?:const|let|var|default|function|async|class)\b)/, end: /^\s*$/ },
  // VitePress's code imports.
  { name: 'Ignored', start: /^<<<\s/, end: /^/, interruptsParagraph: true },
];

const getContent = (line: Line): string => line.text.slice(line.pos);

const rawBlockParser: BlockParser = {
  name: 'RawBlock',
  before: 'FencedCode',
  endLeaf: (_, line) => RAW_BLOCKS.some((block) => block.interruptsParagraph && block.start.test(getContent(line))),
  parse(context, line) {
    const content = getContent(line);
    const block = RAW_BLOCKS.find(({ start }) => start.test(content));
    if (!block) return false;
    const start = context.lineStart + line.pos;
    let isClosed = !content.startsWith('$$') && block.end.test(content);
    let end = context.lineStart + line.text.length;
    while (context.nextLine() && !isClosed) {
      isClosed = block.end.test(getContent(line));
      end = context.lineStart + line.text.length;
    }
    context.addElement(context.elt(block.name, start, end));
    return true;
  },
};

/** The marker of a VitePress or Docusaurus container, or of a MkDocs admonition or tab. The rest of the line is a title. */
const TITLE_MARKER = /^(?::{3,}[ \t]*[\w-]*|(?:!!!|\?\?\?\+?)[ \t]+[\w-]+|===(?=[ \t]+"))/;
const FOOTNOTE_MARKER = /^\[\^[^\]\s]{1,99}\]:/;

const containerParser: BlockParser = {
  name: 'Container',
  before: 'FencedCode',
  endLeaf: (_, line) => [TITLE_MARKER, FOOTNOTE_MARKER].some((marker) => marker.test(getContent(line))),
  parse(context, line) {
    const content = getContent(line);
    const footnoteMarker = FOOTNOTE_MARKER.exec(content)?.[0];
    if (footnoteMarker) {
      context.startComposite('IndentedContainer', line.pos);
      line.moveBase(line.skipSpace(line.pos + footnoteMarker.length));
      return null;
    }
    const marker = TITLE_MARKER.exec(content)?.[0];
    if (!marker) return false;
    const start = context.lineStart + line.pos + marker.length;
    const title = content.slice(marker.length);
    if (!marker.startsWith(':')) context.startComposite('IndentedContainer', line.pos);
    context.addElement(context.elt('Paragraph', start, start + title.length, context.parser.parseInline(title, start)));
    context.nextLine();
    return true;
  },
};

/** By parse, the offset of the last line that started a component. */
const componentOffsets = new WeakMap<BlockContext, number>();

/** The children of an MDX component may be indented, and are not code. */
const componentParser: BlockParser = {
  name: 'Component',
  before: 'RawBlock',
  endLeaf: (_, line) => /^<\/?[A-Z]/.test(getContent(line)),
  parse(context, line) {
    if (!/^<[A-Z]/.test(getContent(line)) || componentOffsets.get(context) === context.lineStart) return false;
    componentOffsets.set(context, context.lineStart);
    context.startComposite('Component', line.pos, line.indent);
    return null;
  },
};

function createInlineParser(name: string, before: string, firstCharacter: string, pattern: string): InlineParser {
  const [code, regExp] = [firstCharacter.charCodeAt(0), new RegExp(`^(?:${pattern})`)];
  return {
    name: `${name}${firstCharacter}`,
    before,
    parse(context, next, start) {
      const match = next === code && regExp.exec(context.slice(start, start + MAX_INLINE_LENGTH));
      return match ? context.addElement(context.elt(name, start, start + match[0].length)) : -1;
    },
  };
}

export class DelimiterLimitError extends Error {
  readonly offset: number;

  constructor(offset: number) {
    super(
      `a line of over ${LONG_PARAGRAPH_LENGTH} characters has over ${MAX_DELIMITER_COUNT} emphasis and link delimiters`,
    );
    this.offset = offset;
  }
}

const delimiterCounts = new WeakMap<InlineContext, number>();

/** Parses nothing, and throws `DelimiterLimitError`. */
const delimiterCounter: InlineParser = {
  name: 'DelimiterCounter',
  before: 'Escape',
  parse(context, next) {
    if (context.text.length <= LONG_PARAGRAPH_LENGTH || !DELIMITER_CODES.has(next)) return -1;
    const count = (delimiterCounts.get(context) ?? 0) + 1;
    if (count > MAX_DELIMITER_COUNT) throw new DelimiterLimitError(context.offset);
    delimiterCounts.set(context, count);
    return -1;
  },
};

const extensions: MarkdownConfig = {
  // Text between block-level tags is read as Markdown, as MDX does, so that code spans and fences in it are protected.
  remove: ['HTMLBlock'],
  defineNodes: [
    'Hidden',
    { name: 'Ignored', block: true },
    { name: 'RawHtml', block: true },
    'Tag',
    'JsxComment',
    {
      name: 'IndentedContainer',
      block: true,
      composite(_, line) {
        if (line.next >= 0 && line.indent < line.baseIndent + CONTAINER_INDENT) return false;
        line.moveBaseColumn(line.baseIndent + CONTAINER_INDENT);
        return true;
      },
    },
    {
      name: 'Component',
      block: true,
      composite(_, line, tagIndent) {
        if (line.next >= 0 && line.indent <= tagIndent) return false;
        line.moveBase(line.pos);
        return true;
      },
    },
  ],
  parseBlock: [
    rawBlockParser,
    containerParser,
    componentParser,
    {
      name: 'LongParagraph',
      endLeaf: (_, line, { content }) => content.length > PARAGRAPH_SPLIT_LENGTH && !line.text.includes('|'),
    },
  ],
  parseInline: [
    delimiterCounter,
    // Inline maths has no space inside its delimiters, and no digit after it, unlike two prices.
    createInlineParser(
      'Hidden',
      'Escape',
      '$',
      String.raw`\$\$[^$]+\$\$|\$(?![\s，。、；])(?:[^$\\\x60]|\\[^])+(?<!\s)\$(?!\d)|\$ (?=[^$\n]*[\\^_=])[^$\n\x60]+ \$`,
    ),
    createInlineParser(
      'Hidden',
      'Escape',
      '\\',
      String.raw`\\\((?=[^)]*[\\^_=])[^]*?\\\)|\\\[(?=[^\]]*(?:[\^_=]|\\\w))[^]*?\\\]`,
    ),
    createInlineParser('Hidden', 'Link', '[', String.raw`\[\[[^[\]\n]+\]\]|\[\^[^[\]\s]+\]|\[![\w-]+\]`),
    createInlineParser('JsxComment', 'Link', '{', String.raw`\{\s*/\*[^{}]*\*/\s*\}`),
    createInlineParser('Hidden', 'Link', '{', BRACES),
    // Tags with the attribute syntax of JSX or Vue, which the HTML parser has rejected.
    createInlineParser(
      'Tag',
      'Emphasis',
      '<',
      String.raw`</?[A-Za-z][\w.:-]*(?:\s(?:"[^"]*"|'[^']*'|${BRACES}|[\s\w:@#.=/[\]-])*)?>`,
    ),
  ],
};

export const markdownParser = parser.configure([Table, TaskList, Strikethrough, extensions]);
