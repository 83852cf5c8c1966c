// Word documents for the command line. The parser loads when the first one is read.
import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import type { Finding, Suggestion } from '../core/api.ts';
import { attachCombiningMarks } from '../core/combining-marks.ts';
import { getErrorMessage } from '../core/errors.ts';
import type { Replacement, Span } from '../core/span.ts';
import { MAX_DOCX_BYTES } from '../formats/docx/errors.ts';
import type { Story } from '../formats/docx/index.ts';
import { isWritableReplacement } from '../formats/docx/writable.ts';

export { hasWordExtension, WORD_EXTENSIONS } from '../formats/docx/detect.ts';

/** Word creates a `~$name.docx` owner file beside each open document. A directory listing should omit it. */
export const isWordOwnerFile = (baseName: string): boolean => baseName.startsWith('~$');

export interface ParagraphLocation {
  story: Story;
  /** Counted from 1, among the story's paragraphs that have text. */
  paragraph: number;
}

/** `paragraph 3`, or `footnote paragraph 1` outside the body. */
export const formatParagraphLocation = ({ story, paragraph }: ParagraphLocation): string =>
  `${story === 'body' ? '' : `${story} `}paragraph ${paragraph}`;

export interface WordFile {
  bytes: Buffer;
  /** One paragraph a line. Check it with the format `plain`; `getContext` applies to it as to any text. */
  text: string;
  locateSpan(span: Span): ParagraphLocation;
  /** Undefined if the suggestion would change a tab, a break or an object. */
  createReplacement(finding: Finding, suggestion: Suggestion): Replacement | undefined;
  /**
   * The file's bytes with `replacements` (sorted) as tracked changes, and a comment on each of `commentedFindings`.
   * With neither, it resolves with `bytes` itself.
   */
  createOutput(replacements: readonly Replacement[], commentedFindings?: readonly Finding[]): Promise<Buffer>;
}

/** Such as `按装 → 安装`. Further suggestions follow on lines of their own. */
const formatComment = ({ text, suggestions }: Finding): string =>
  suggestions
    .map(({ text: suggested, word: { before, after } }) => `${before}${text}${after} → ${before}${suggested}${after}`)
    .join('\n');

/** Rejects with a `ZhubiError` that names the cause, but not the file. */
export async function parseWordFile(bytes: Buffer): Promise<WordFile> {
  const { getParagraphAt, readDocx, writeDocx } = await import('../formats/docx/index.ts');
  const document = await readDocx(bytes);
  const { text } = document;
  return {
    bytes,
    text,
    locateSpan({ start }) {
      const { story, number } = getParagraphAt(document, start);
      return { story, paragraph: number };
    },
    createReplacement({ start, end }, suggestion) {
      const replacement = attachCombiningMarks(text, { start, end, text: suggestion.text });
      return isWritableReplacement(text, replacement) ? replacement : undefined;
    },
    async createOutput(replacements, commentedFindings = []) {
      if (replacements.length + commentedFindings.length === 0) return bytes;
      const comments = commentedFindings.map((finding) => ({ ...finding, text: formatComment(finding) }));
      return Buffer.from((await writeDocx(document, { replacements, comments })).buffer);
    },
  };
}

/** Reads at most one byte past `MAX_DOCX_BYTES`, so that an oversized file is rejected without being loaded whole. */
export async function readWordFile(file: string): Promise<WordFile> {
  const bytes = await buffer(createReadStream(file, { end: MAX_DOCX_BYTES })).catch((cause: unknown) => {
    throw new Error(`Could not read ${file} (${getErrorMessage(cause)}).`, { cause });
  });
  return parseWordFile(bytes);
}
