// Faults of quotation marks, brackets and title marks.
import type { Finding } from '../../../core/finding.ts';
import { createMarkFinding, PROBABILITY } from './mark-finding.ts';

/** Writers confuse the pairs of one family. Its first pair is the default. */
const FAMILIES = [
  ['“”', '「」', '‘’', '『』', '""'],
  ['（）', '()'],
  ['《》', '〈〉', '<>'],
  ['【】', '[]'],
];
const [QUOTES] = FAMILIES;
const KINDS = new Map(
  FAMILIES.flatMap((family) =>
    family.flatMap((pair) => [...pair].map((mark) => [mark, { family, pair, isOpener: mark === pair[0] }] as const)),
  ),
);
const MARK_OR_LINE_END = /[“”「」‘’『』"（）()《》〈〉<>【】[\]]|[\r\n\u2028\u2029]|$/g;

/** What precedes a mark that needs no partner: a list number, an arrow, an apostrophe, a unit, or an emoticon. */
const STANDALONE =
  /(?:(?:^|[^\p{Nd}A-Za-z])(?:\p{Nd}{1,2}|[A-Za-z]|[ivx]{2,4})[)）]|(?:^|\P{sc=Han})[一二三四五六七八九十]{1,2}[)）]|[-—=－][》〉>]|[A-Za-z][’‘]|\p{Nd}[”’"]|[:：;；]-?[()（）])$/u;
const STANDALONE_CONTEXT_LENGTH = 7;
const HAN_AT_END = /\p{sc=Han}[。！？，…]{0,2}$/u;
const HAN_AT_START = /^\p{sc=Han}/u;
/** In UTF-16 units, how far a partner on another line may be. Hard-wrapped text breaks any pair. */
const [MAX_QUOTATION_LENGTH, MAX_BRACKET_LENGTH] = [3000, 300];

interface Mark {
  index: number;
  family: string[];
  pair: string;
  isOpener: boolean;
}

const isHalfWidth = ({ pair }: Mark): boolean => pair < '\x80';
const isInRange = (opener: Mark, { index, family }: Mark): boolean =>
  index - opener.index <= (family === QUOTES ? MAX_QUOTATION_LENGTH : MAX_BRACKET_LENGTH);
const getTextBefore = (text: string, index: number, length: number): string =>
  text.slice(Math.max(0, index - length), index);
const isStandalone = (text: string, { index }: Mark): boolean =>
  STANDALONE.test(getTextBefore(text, index + 1, STANDALONE_CONTEXT_LENGTH));
const followsHan = (text: string, { index }: Mark): boolean => HAN_AT_END.test(getTextBefore(text, index, 4));
const precedesHan = (text: string, { index }: Mark): boolean => HAN_AT_START.test(text.slice(index + 1, index + 3));

/** Returns the marks that `canClose` leaves without a partner, in order. */
function removePairs(marks: Mark[], canClose: (opener: Mark, mark: Mark) => boolean): Mark[] {
  const unpaired = new Set(marks);
  for (const group of Map.groupBy(marks, ({ pair }) => pair).values()) {
    const openers: Mark[] = [];
    for (const mark of group) {
      if (openers.length > 0 && canClose(openers.at(-1)!, mark)) {
        unpaired.delete(openers.pop()!);
        unpaired.delete(mark);
      } else if (mark.isOpener) openers.push(mark);
    }
  }
  return [...unpaired];
}

/** Makes a pair of two marks of one family, such as （…) or ”…”. Returns no findings if they are unrelated. */
function repairPair(text: string, first: Mark, second: Mark): Finding[] {
  const inner = text.slice(first.index + 1, second.index);
  // Only quotation marks get their direction from the editor, which may guess wrong.
  const isPlausible =
    (first.isOpener && !second.isOpener) ||
    (first.family === QUOTES &&
      (first.pair === second.pair || [first, second].some(isHalfWidth)) &&
      !/^[，、；：]|[。！？].|[，：]$/.test(inner) &&
      !/[。！？…]/.test(text[first.index - 1] ?? ''));
  const isChinese = followsHan(text, first) || /\p{sc=Han}/u.test(inner) || precedesHan(text, second);
  if (!isPlausible || !isChinese || !inner || isStandalone(text, first)) return [];
  const pair = [first, second].find((mark) => !isHalfWidth(mark))?.pair;
  return [first, second].flatMap(({ index }, side) =>
    pair && text[index] !== pair[side]
      ? [createMarkFinding('mismatched-mark', index, text[index], [pair[side]], PROBABILITY.likely)]
      : [],
  );
}

/** Round brackets that follow Han characters and hold them. */
const HALF_WIDTH_BRACKETS =
  /\((?<=\p{sc=Han}.)\p{sc=Han}[\p{sc=Han}，、]{0,99}(?<=\p{sc=Han})\)(?=[\p{sc=Han}，、；：。！？]|$)/gmu;

export const findHalfWidthBrackets = (text: string): Finding[] =>
  [...text.matchAll(HALF_WIDTH_BRACKETS)].flatMap(({ 0: { length }, index }) => [
    createMarkFinding('half-width-mark', index, '(', ['（'], PROBABILITY.likely),
    createMarkFinding('half-width-mark', index + length - 1, ')', ['）'], PROBABILITY.likely),
  ]);

function* iterateLineMarks(text: string): Generator<Mark[]> {
  let marks: Mark[] = [];
  for (const { 0: character, index } of text.matchAll(MARK_OR_LINE_END)) {
    const kind = KINDS.get(character);
    if (kind) marks.push({ index, family: kind.family, pair: kind.pair, isOpener: kind.isOpener });
    else if (marks.length > 0) {
      yield marks;
      marks = [];
    }
  }
}

/** Where a partner belongs is unknown, so the suggestion removes the mark. It is anchored on the enclosed side. */
function describeUnpaired(text: string, mark: Mark): Finding[] {
  const { index, isOpener } = mark;
  if (isStandalone(text, mark) || !(isOpener ? precedesHan : followsHan)(text, mark)) return [];
  const anchor = isOpener ? [...text.slice(index + 1, index + 3)][0] : [...getTextBefore(text, index, 2)].at(-1)!;
  const [start, typed] = isOpener ? [index, text[index] + anchor] : [index - anchor.length, anchor + text[index]];
  return [createMarkFinding('unpaired-mark', start, typed, [anchor], PROBABILITY.ambiguous)];
}

/** The offset of the last line if it ends in mid-sentence, because its closing marks may be yet to come. */
const findUnfinishedLine = (text: string): number =>
  /[。！？.!?\r\n]/.test(text.slice(-1)) ? text.length : text.lastIndexOf('\n') + 1;

export function findUnpairedMarks(text: string): Finding[] {
  const findings: Finding[] = [];
  const remaining: Mark[] = [];
  const lastRemaining = new Map<string, Mark>();
  for (const marks of iterateLineMarks(text)) {
    // In ”A“ and ”B“, the two inner marks are no pair.
    const quotes = marks.filter(({ pair }) => pair === QUOTES[0]);
    const isReversed = quotes.length % 2 === 0 && quotes.every(({ isOpener }, i) => isOpener === (i % 2 === 1));
    const unpaired = removePairs(
      marks,
      (_, { isOpener, pair }) => pair === '""' || (!isOpener && !(isReversed && pair === QUOTES[0])),
    );
    for (const group of Map.groupBy(unpaired, ({ family }) => family).values()) {
      for (let i = 0; i < group.length; i++) {
        const [mark, previous] = [group[i], lastRemaining.get(group[i].pair)];
        const closesPrevious = !mark.isOpener && previous?.isOpener && isInRange(previous, mark);
        const repairs = i + 1 < group.length && !closesPrevious ? repairPair(text, mark, group[i + 1]) : [];
        findings.push(...repairs);
        if (repairs.length > 0) i++;
        else if (!isHalfWidth(mark)) {
          remaining.push(mark);
          lastRemaining.set(mark.pair, mark);
        }
      }
    }
  }

  // Each paragraph of a long quotation opens it again, and only the last closes it.
  const paragraphOpeners = [...text.matchAll(/^[^\S\r\n]{0,9}([“「])/gm)];
  let next = 0;
  const isContinued = ({ index, pair, isOpener }: Mark): boolean => {
    while (paragraphOpeners[next]?.index <= index) next++;
    const match = paragraphOpeners.at(next);
    return (
      isOpener &&
      match?.[1] === pair[0] &&
      match.index - index <= MAX_QUOTATION_LENGTH &&
      /^.*\s*$/.test(text.slice(index, match.index))
    );
  };
  const unfinishedStart = findUnfinishedLine(text);
  const unpaired = removePairs(
    remaining.sort((a, b) => a.index - b.index),
    (opener, mark) => !mark.isOpener && isInRange(opener, mark),
  ).filter((mark) => !isContinued(mark) && !(mark.isOpener && mark.index >= unfinishedStart));
  return [...findings, ...unpaired.flatMap((mark) => describeUnpaired(text, mark))];
}
