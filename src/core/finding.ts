import type { Explanation } from './explanation.ts';
import type { FormatFindingFields, FormatSuggestionFields } from './format.ts';
import type { Span } from './span.ts';

/** Why a suggestion was offered. */
export type Reason =
  'sound' | 'shape' | 'usage' | 'missing' | 'extra' | 'order' | 'dictionary' | 'punctuation' | 'consistency';

export interface Suggestion extends FormatSuggestionFields {
  /** It may be longer or shorter than the text that it replaces. */
  text: string;
  /** That the writer intended this. */
  probability: number;
  reason: Reason;
  /** The rest of the word that it makes, and how the whole word is read (empty for a dictionary's rule or a mark). */
  word: { before: string; after: string; pinyin: string };
  /** Absent if `reason` says all that is known. */
  explanation?: Explanation;
}

/** A likely error. `start` and `end` are UTF-16 offsets into the text as given; findings never overlap. */
export interface Finding extends Span, FormatFindingFields {
  /** `text.slice(start, end)` */
  text: string;
  /** That this is an error. */
  confidence: number;
  /** Best first, and never empty. */
  suggestions: Suggestion[];
}

/** The same finding with its odds divided by `divisor`. */
export function applyOddsPenalty<T extends Finding>(finding: T, divisor: number): T {
  const { confidence, suggestions } = finding;
  const scaleFactor = 1 / (confidence + divisor * (1 - confidence));
  return {
    ...finding,
    confidence: confidence * scaleFactor,
    suggestions: suggestions.map((suggestion) => ({
      ...suggestion,
      probability: suggestion.probability * scaleFactor,
    })),
  };
}
