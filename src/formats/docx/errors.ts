import { ZhubiError } from '../../core/errors.ts';
import { MAX_TEXT_LENGTH_LABEL } from '../../core/limits.ts';

/** The size of the file. Images and other parts without prose are copied, and never expanded. */
export const MAX_DOCX_BYTES = 200_000_000;
/** The total expanded size of the XML parts that are read. */
export const MAX_XML_BYTES = 100_000_000;
export const MAX_PART_COUNT = 10_000;
export const MAX_XML_DEPTH = 256;
/** The number of text elements (`w:t`) in the document, and of paragraphs in a part. */
export const MAX_RUN_COUNT = 1_000_000;

export const DOCX_LIMIT_LABELS = {
  fileSize: `${MAX_DOCX_BYTES / 1e6} MB`,
  expandedSize: `${MAX_XML_BYTES / 1e6} MB`,
  partCount: MAX_PART_COUNT.toLocaleString('en'),
  depth: String(MAX_XML_DEPTH),
  runCount: MAX_RUN_COUNT.toLocaleString('en'),
};

export const DOCX_FAILURE_MESSAGES = {
  legacy: 'This is a Word 97–2003 (.doc) or other binary Office file. Save it as .docx.',
  encrypted: 'The document is encrypted. Remove its password and save it as .docx.',
  corrupt: 'The document is corrupt or truncated.',
  'not-word': 'This is not a Word (.docx) document.',
  'embedded-content': 'The document embeds unconverted content (altChunk). Open it in Word and save it again.',
  'file-size': `The file exceeds the limit of ${DOCX_LIMIT_LABELS.fileSize}.`,
  'expanded-size': `The document’s XML expands past the limit of ${DOCX_LIMIT_LABELS.expandedSize}.`,
  'part-count': `The document exceeds the limit of ${DOCX_LIMIT_LABELS.partCount} parts.`,
  depth: `The document’s XML nests past the limit of ${DOCX_LIMIT_LABELS.depth} levels.`,
  'run-count': `The document exceeds the limit of ${DOCX_LIMIT_LABELS.runCount} runs or paragraphs.`,
  'text-length': `The document exceeds the limit of ${MAX_TEXT_LENGTH_LABEL} characters.`,
};

export type DocxFailure = keyof typeof DOCX_FAILURE_MESSAGES;

/** A file that cannot be read as a Word document. */
export class DocxError extends ZhubiError {
  readonly reason: DocxFailure;

  constructor(reason: DocxFailure, detail?: string, options?: ErrorOptions) {
    super('input', DOCX_FAILURE_MESSAGES[reason] + (detail ? ` (${detail})` : ''), options);
    this.reason = reason;
  }
}
