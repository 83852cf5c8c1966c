import { BadEntry, parseEntries } from '../../engine/document/dictionary.ts';
import { strings } from '../language/language.ts';
import { splitLines } from './merge.ts';

export interface InvalidLine {
  /** Counted from 1. */
  lineNumber: number;
  text: string;
}

const MAX_LISTED_LINE_COUNT = 5;
const MAX_QUOTE_LENGTH = 40;

export function partitionLines(dictionary: string): { validLines: string[]; invalidLines: InvalidLine[] } {
  const validLines: string[] = [];
  const invalidLines: InvalidLine[] = [];
  for (const [index, text] of splitLines(dictionary).entries()) {
    try {
      parseEntries([text]);
      validLines.push(text);
    } catch (error) {
      if (!(error instanceof BadEntry)) throw error;
      invalidLines.push({ lineNumber: index + 1, text });
    }
  }
  return { validLines, invalidLines };
}

/** A sentence for the user that gives the line numbers and quotes the first line. `lines` must not be empty. */
export function describeInvalidLines(lines: readonly InvalidLine[]): string {
  const lineNumbers = lines.slice(0, MAX_LISTED_LINE_COUNT).map(({ lineNumber }) => lineNumber);
  return strings.dictionary.invalidLines(lineNumbers, lines.length, lines[0].text.slice(0, MAX_QUOTE_LENGTH));
}
