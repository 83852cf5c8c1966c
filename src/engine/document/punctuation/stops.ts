// Faults of the marks that end a clause or a sentence.
import type { Finding } from '../../../core/finding.ts';
import { createMarkFinding, PROBABILITY } from './mark-finding.ts';

const FULL_WIDTH: Record<string, string> = { ',': '，', ';': '；', ':': '：', '?': '？', '!': '！', '.': '。' };

const HAN = String.raw`\p{sc=Han}`;
const CLOSER = '[”’」』）》】]';
const OPENER = '[“‘「『（《【]';
const LINE_END = String.raw`(?=${CLOSER}{0,3}[ \t]{0,9}$)`;

const HALF_WIDTH = new RegExp(
  [
    // A ratio of Han numerals (三:二) may keep its colon.
    String.raw`[,;:?!](?<=${HAN}${CLOSER}{0,2}.)(?<![〇一二三四五六七八九十]:(?=[〇一二三四五六七八九十]))(?: ?(?=${OPENER}?${HAN})|${LINE_END})`,
    // A dot also follows a list number (一.), and joins the parts of a name or a path. So it must end a clause.
    String.raw`\.(?<=${HAN}{2}${CLOSER}{0,2}.)(?<![一二三四五六七八九十]{2}.)${LINE_END}`,
    String.raw`\.(?<=${HAN}{6}.) (?=${HAN}{2})`,
  ].join('|'),
  'gmu',
);

/** A run of marks after a word. One after a quotation mark or a bracket is a mention, or part of an emoticon. */
const RUN = new RegExp(
  String.raw`[，、；：。！？,](?<=(?:${HAN}|[\p{Nd}A-Za-z]|${HAN}${CLOSER}).)[，、；：。！？,]+`,
  'gu',
);
/** Emphasis, a drawn-out pause, or marks of another language. */
const DELIBERATE_RUN = /^(?:[！？]+|,+)$|(.)\1\1/u;
/** Of two different marks, the one that is earlier here is suggested first. */
const PRECEDENCE = '？！。：；，、';

export const findHalfWidthStops = (text: string): Finding[] =>
  Array.from(text.matchAll(HALF_WIDTH), ({ 0: mark, index }) =>
    createMarkFinding(
      'half-width-mark',
      index,
      mark,
      [FULL_WIDTH[mark[0]]],
      '.:'.includes(mark[0]) ? PROBABILITY.likely : PROBABILITY.certain,
    ),
  );

export const findRepeatedStops = (text: string): Finding[] =>
  [...text.matchAll(RUN)].flatMap(({ 0: run, index }) => {
    const marks = [...PRECEDENCE].filter((mark) => run.replaceAll(',', '，').includes(mark));
    if (DELIBERATE_RUN.test(run) || marks.length > 2) return [];
    // Casual writing uses 。。 as an ellipsis.
    const probability = marks.length > 1 ? 'ambiguous' : marks[0] === '。' ? 'likely' : 'certain';
    return [createMarkFinding('repeated-mark', index, run, marks, PROBABILITY[probability])];
  });
