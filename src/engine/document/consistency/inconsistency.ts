import type { Span } from '../../../core/span.ts';

/** A spelling that the document usually writes in another way, of the same length. */
export interface Inconsistency extends Span {
  /** The offset of one occurrence of the usual spelling. */
  usualStart: number;
  usualCount: number;
}

/** A document's Simplified token ids by UTF-16 offset, with `PADDING` where no token starts. */
export type DocumentIds = Uint16Array;
