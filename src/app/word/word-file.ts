// Opens and saves Word documents. This module is imported on use.
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { getLineColumns } from '../../core/line-column.ts';
import type { Span } from '../../core/span.ts';
import { DocxError, MAX_DOCX_BYTES } from '../../formats/docx/errors.ts';
import { diffDocumentText, readDocx, writeDocx, type WordDocument } from '../../formats/docx/index.ts';
import { findIndexAtOffset } from '../../formats/docx/read.ts';
import { strings } from '../language/language.ts';
import type { WordSource } from '../storage/store.ts';

/** A rejection's message is the cause, for the user. */
export async function readWordFile(file: File): Promise<WordSource> {
  const { failures, noText } = strings.word;
  if (file.size > MAX_DOCX_BYTES) throw new Error(failures['file-size']);
  const buffer = await file.arrayBuffer().catch((cause: unknown) => {
    throw new Error(strings.files.unreadable, { cause });
  });
  const bytes = new Uint8Array(buffer);
  const { text } = await readDocx(bytes).catch((cause: unknown) => {
    throw cause instanceof DocxError ? new Error(failures[cause.reason], { cause }) : cause;
  });
  if (text === '') throw new Error(noText);
  return { id: bytesToHex(sha256(bytes)), bytes, text };
}

async function parseSource(source: WordSource): Promise<WordDocument> {
  const document = await readDocx(source.bytes);
  // Otherwise the difference between two releases' readings would be written as the user's changes.
  if (document.text !== source.text) throw new Error('the stored text does not match the stored document');
  return document;
}

/** The bytes of `source` with its text changed to `text`. */
export async function encodeWordFile(
  source: WordSource,
  text: string,
  tracksChanges: boolean,
): Promise<Uint8Array<ArrayBuffer>> {
  if (text === source.text) return source.bytes;
  return writeDocx(await parseSource(source), { replacements: diffDocumentText(source.text, text), tracksChanges });
}

/** The story and paragraph of each of the sorted `spans` of the edited `text`, which has the lines of `source`. */
export async function describeLocations(source: WordSource, text: string, spans: readonly Span[]): Promise<string[]> {
  const { paragraphs } = await parseSource(source);
  const firstLines = getLineColumns(source.text, paragraphs);
  return getLineColumns(text, spans).map(({ line }) => {
    const { story, number } = paragraphs[findIndexAtOffset(firstLines, line, (first) => first.line)];
    return strings.word.paragraph(strings.word.stories[story], number);
  });
}
