import type { Finding } from '../../../core/finding.ts';
import { overlay, removeOverlaps } from '../../../core/span.ts';
import { findHalfWidthBrackets, findUnpairedMarks } from './pairs.ts';
import { findHalfWidthStops, findRepeatedStops } from './stops.ts';

/** Where findings overlap, the later rule wins. */
const RULES = [findUnpairedMarks, findHalfWidthBrackets, findHalfWidthStops, findRepeatedStops];

/** The mechanical faults of GB/T 15834 in `text`, in order. What is not prose must be masked already. */
export const findPunctuationErrors = (text: string): Finding[] =>
  RULES.map((rule) => removeOverlaps(rule(text).sort((a, b) => a.start - b.start))).reduce(overlay);
