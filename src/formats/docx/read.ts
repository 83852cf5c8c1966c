import { MAX_TEXT_LENGTH } from '../../core/limits.ts';
import { findFirstIndex } from '../../core/binary-search.ts';
import type { Span } from '../../core/span.ts';
import { DocxError } from './errors.ts';
import { OpcPackage, type Relationship } from './package.ts';
import { readPart, type Part, type PartParagraph } from './read-part.ts';

/** The region of the document that a paragraph is in. Tables are part of the story around them. */
export type Story = 'body' | 'text box' | 'footnote' | 'endnote' | 'header' | 'footer';

/** The relationship types of the parts with prose, in reading order. */
const STORY_BY_RELATIONSHIP: Record<string, Story> = {
  footnotes: 'footnote',
  endnotes: 'endnote',
  header: 'header',
  footer: 'footer',
};

/** `start` and `end` are offsets into the document's text. */
export interface Paragraph extends Span {
  story: Story;
  /** Counted from 1, among the story's paragraphs that have text. */
  number: number;
  part: Part;
  source: PartParagraph;
}

export interface WordDocument {
  /**
   * The paragraphs that have text, joined by LF. A line break is LF too, a tab is U+0009, and a field, an equation or
   * an inline picture is `⬚`. Tracked insertions are included, and tracked deletions are not.
   */
  text: string;
  paragraphs: Paragraph[];
  container: OpcPackage;
  /** The main part comes first. */
  parts: Part[];
  /** Those of the main part. */
  relationships: Relationship[];
}

/** Reads a `.docx` file. Rejects with a `DocxError` if it is anything else, or exceeds a limit. */
export async function readDocx(bytes: Uint8Array): Promise<WordDocument> {
  const container = await OpcPackage.open(bytes);
  const mainName = (await container.readRelationships('')).find(({ type }) => type === 'officeDocument')?.partName;
  if (mainName === undefined) throw new DocxError('not-word');
  const context = { runCount: 0, textLength: 0 };
  const mainPart = readPart(mainName, await container.readXml(mainName), context);
  if (mainPart.root.name !== 'w:document') throw new DocxError('not-word');

  const relationships = await container.readRelationships(mainName);
  const storyByPart = new Map<Part, Story>([[mainPart, 'body']]);
  const readNames = new Set([mainName.toLowerCase()]);
  for (const [storyType, story] of Object.entries(STORY_BY_RELATIONSHIP)) {
    for (const { type, partName } of relationships) {
      if (type !== storyType || readNames.has(partName.toLowerCase())) continue;
      readNames.add(partName.toLowerCase());
      storyByPart.set(readPart(partName, await container.readXml(partName), context), story);
    }
  }

  const paragraphs = listParagraphs(storyByPart);
  const text = paragraphs.map(({ source }) => source.text).join('\n');
  return { text, paragraphs, container, parts: [...storyByPart.keys()], relationships };
}

function listParagraphs(storyByPart: ReadonlyMap<Part, Story>): Paragraph[] {
  const paragraphs: Paragraph[] = [];
  const countByStory: Partial<Record<Story, number>> = {};
  let start = 0;
  for (const [part, partStory] of storyByPart) {
    for (const source of part.paragraphs) {
      if (!source.nodes.some(({ value }) => value.trim() !== '')) continue;
      const story = source.host && partStory === 'body' ? 'text box' : partStory;
      const number = (countByStory[story] = (countByStory[story] ?? 0) + 1);
      const end = start + source.text.length;
      if (end > MAX_TEXT_LENGTH) throw new DocxError('text-length');
      paragraphs.push({ start, end, story, number, part, source });
      start = end + 1;
    }
  }
  return paragraphs;
}

/** The index of the last item whose key is at most `offset`, or -1. `items` are sorted by key. */
export const findIndexAtOffset = <T>(items: readonly T[], offset: number, getKey: (item: T) => number): number =>
  findFirstIndex(items, (item) => getKey(item) > offset) - 1;

/** The paragraph that contains the text offset `offset`, or ends at it. */
export const getParagraphAt = ({ paragraphs }: WordDocument, offset: number): Paragraph =>
  paragraphs[findIndexAtOffset(paragraphs, offset, ({ start }) => start)];
