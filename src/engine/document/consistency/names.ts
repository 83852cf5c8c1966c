// Finds a name or a term that is spelt one way several times and, with the same sound, another way once.
import type { Span } from '../../../core/span.ts';
import type { Tables } from '../../../scorers/tables.ts';
import { groupHomophones } from './homophones.ts';
import type { DocumentIds, Inconsistency } from './inconsistency.ts';

/** Common surnames, less those that are far commoner as words (和, 方, 成). */
const SURNAMES = new Set(
  '王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐许邓韩冯曹彭曾肖萧田董潘袁蔡蒋余杜叶程魏苏吕丁任卢姚沈钟姜崔谭陆范汪廖石金韦贾夏付傅邹熊白孟秦邱侯江尹薛闫阎段雷龙黎史陶贺毛郝顾龚邵万覃武钱戴严莫孔汤康易乔赖庞樊兰殷施洪翟安颜倪牛温芦季俞章鲁葛伍申尤毕聂焦柳邢岳齐梅涂祝舒耿裴詹柯阮欧纪童庄苗凌靳盛甄曲霍翁辛骆鲍柴游蒲宁喻屈饶卓娄窦穆岑瞿褚巩邬臧甘符冉祁卫谷管古习吉隋房滕晏佟',
);
/** A name holds none of these, unless it is a surname and two characters. */
const FUNCTION_WORD = /[的了着是在他她它和与及或就都也又有这那其之把被从对以将并不们个]/;
/** At the end of a window, these are likely to be the next word and not part of the name: 苏州是 and 苏州市. */
const EDGE_WORD = new RegExp(`${FUNCTION_WORD.source}|[地得再时由至为已于向做作使只]`);
/** The lexicon's log counts of words with about 50, 100 and 400 uses. */
const [UNCOMMON_WORD, COMMON_WORD, VERY_COMMON_WORD] = [12, 14, 18];

/** The usual spelling needs this many uses within `RADIUS` UTF-16 units. */
const MIN_USUAL_COUNT = 2;
const RADIUS = 3000;
/** Only this many windows on each side are compared, which keeps the search linear. */
const NEIGHBOUR_COUNT = 12;
/** How many characters a name may have on each side of its window. */
const MAX_EXTENSION = 5;

/** Text before a name that introduces another person, or another name of the same one. */
const INTRODUCTION =
  /(?:[哥弟姐妹兄]|双胞胎|儿子|女儿|另一[位个名]|同名|[原本又别化改更用艺笔]名|[又也或亦旧昔][称译作叫]|[写记称译误][为作成]|不是|而非)[为作成叫的是]?[："'《]?$/;
/** What stands between two items of a list or a comparison, with any part of the name that the window leaves out. */
const COORDINATION = /^[^，；]*(?:[、/（和与跟及或]|还是)[^，；]*$/;
const CUE_LENGTH = 5;

/** A window that is spelt this way once, and the nearby windows that sound the same and share another spelling. */
interface Comparison {
  ids: DocumentIds;
  tables: Tables;
  start: number;
  length: number;
  usualStarts: number[];
}

const decode = ({ ids, tables: { vocabulary } }: Comparison, start: number, end: number): string =>
  vocabulary.decode([...ids.subarray(Math.max(0, start), end)].filter(Boolean));

/** How many Han characters all the windows at `starts` share before them, and after them. */
function measureSharedContext({ ids, tables, length }: Comparison, starts: number[]): number[] {
  const isShared = (distance: number): boolean => {
    const id = ids[starts[0] + distance];
    return tables.vocabulary.isHan(id) && starts.every((start) => ids[start + distance] === id);
  };
  let [before, after] = [0, 0];
  while (before < MAX_EXTENSION && isShared(-1 - before)) before++;
  while (after < MAX_EXTENSION && isShared(length + after)) after++;
  return [before, after];
}

/** The log count of the word that is exactly the `length` tokens from `start`; 0 if there is none. */
function getLogCount({ ids, tables }: Pick<Comparison, 'ids' | 'tables'>, start: number, length: number): number {
  const word = tables.lexicon.findWordAt(ids.subarray(start, start + length), 0);
  return word.end === length ? word.logCount : 0;
}

/** The offsets within `radius` of `center` at which the two tokens from `pairStart` occur. */
function findPair(ids: DocumentIds, pairStart: number, center: number, radius: number): number[] {
  const offsets: number[] = [];
  for (let offset = Math.max(0, center - radius); offset <= Math.min(ids.length, center + radius); offset++) {
    if (ids[offset] === ids[pairStart] && ids[offset + 1] === ids[pairStart + 1]) offsets.push(offset);
  }
  return offsets;
}

/**
 * Whether the typed spelling recurs, or is listed with the usual one. It compares the two tokens from `index` of the
 * window, because a whole window may include a neighbouring word.
 */
function isSecondName(comparison: Comparison, index: number): boolean {
  const { ids, usualStarts } = comparison;
  const start = comparison.start + index;
  return (
    findPair(ids, start, start, RADIUS).length > 1 ||
    findPair(ids, usualStarts[0] + index, start, CUE_LENGTH + 2).some((other) =>
      COORDINATION.test(decode(comparison, Math.min(start, other) + 2, Math.max(start, other))),
    )
  );
}

/** Returns the span of the whole name, if the window is part of a misspelt one. */
function findMisspeltName(comparison: Comparison): Span | undefined {
  const { ids, tables, start, length, usualStarts } = comparison;
  const [usualStart] = usualStarts;
  const [typed, usual] = [start, usualStart].map((offset) => decode(comparison, offset, offset + length));
  const differences = [0, 1, 2].filter((i) => typed[i] !== usual[i]);
  const [first] = differences;
  const isEdge = (i: number): boolean => i === 0 || i === length - 1;
  // Two characters sound alike by chance too often, unless they are a person's name.
  const hasSurname = SURNAMES.has(usual[0]);
  const isFullName = hasSurname && length === 3;
  if ((length === 2 && !hasSurname) || differences.length > (isFullName && first > 0 ? 2 : 1)) return undefined;
  if (differences.some((i) => isEdge(i) && EDGE_WORD.test(typed[i] + usual[i]))) return undefined;

  const [before, after] = measureSharedContext(comparison, [start, ...usualStarts]);
  const name = { start: start - before, end: start + length + after };
  /** The log count of the word at `index` of the window at `offset`, if that word reaches out of the name. */
  const getOuterLogCount = (offset: number, index: number): number => {
    const word = tables.lexicon.findWordAt(ids, offset + index);
    return word.start < offset - before || word.end > offset + length + after ? word.logCount : 0;
  };
  const isOrdinary = (i: number): boolean =>
    tables.lexicon.findWordAt(ids, start + i).logCount >= COMMON_WORD ||
    getOuterLogCount(start, i) >= (isFullName ? UNCOMMON_WORD : 1);
  const fragments = usualStarts.filter(
    (offset) => getOuterLogCount(offset, 0) + getOuterLogCount(offset, length - 1) > 0,
  );
  if (differences.some(isOrdinary) || 2 * fragments.length >= usualStarts.length) return undefined;

  if (!isFullName) {
    const usualLogCount = getLogCount(comparison, usualStart, length);
    // One character beside a common word (氙 and 原子) is a phrase, in which another character may be right too.
    const isPhrase =
      length === 2
        ? usualLogCount >= VERY_COMMON_WORD
        : !usualLogCount &&
          isEdge(first) &&
          getLogCount(comparison, usualStart + (first === 0 ? 1 : 0), 2) >= COMMON_WORD;
    // The usual name goes on where this one does not. Two uses share their next character by chance too often.
    const [usualBefore, usualAfter] = measureSharedContext(comparison, usualStarts);
    const isOtherName =
      first === 0 ? usualBefore > before : isEdge(first) && usualAfter > after && usualStarts.length > MIN_USUAL_COUNT;
    if (isPhrase || isOtherName || FUNCTION_WORD.test(usual + typed)) return undefined;
  }
  const isDeliberate =
    INTRODUCTION.test(decode(comparison, name.start - CUE_LENGTH, name.start)) ||
    [first - 1, first].some((i) => i >= 0 && i < length - 1 && isSecondName(comparison, i));
  return isDeliberate ? undefined : name;
}

/** The results are in no order, and one misspelling may have several. */
export function findMisspeltNames(ids: DocumentIds, tables: Tables): Inconsistency[] {
  const size = tables.vocabulary.tokens.length;
  return [3, 2].flatMap((length) => {
    const getSpelling = (start: number): number =>
      ((length === 3 ? ids[start + 2] : 0) * size + ids[start + 1]) * size + ids[start];
    return groupHomophones(ids, tables.vocabulary.syllables, length, MIN_USUAL_COUNT + 1).flatMap((starts) => {
      if (length === 2 && !starts.some((start) => SURNAMES.has(tables.vocabulary.tokens[ids[start]]))) return [];
      const spellings = Map.groupBy(starts, getSpelling);
      return starts.flatMap((start, index): Inconsistency[] => {
        // A real word for another is the model's to judge.
        if (spellings.get(getSpelling(start))!.length > 1 || getLogCount({ ids, tables }, start, length) > 0) return [];
        const neighbours = starts
          .slice(Math.max(0, index - NEIGHBOUR_COUNT), index + NEIGHBOUR_COUNT + 1)
          .filter((other) => Math.abs(other - start) <= RADIUS);
        if (neighbours.length <= MIN_USUAL_COUNT) return [];
        const [usualStarts] = [...Map.groupBy(neighbours, getSpelling).values()].sort((a, b) => b.length - a.length);
        const name =
          usualStarts.length >= MIN_USUAL_COUNT && findMisspeltName({ ids, tables, start, length, usualStarts });
        if (!name) return [];
        const usualStart = usualStarts[0] + name.start - start;
        const usualIds = ids.subarray(usualStart, usualStart + name.end - name.start);
        const usualCount = spellings
          .get(getSpelling(usualStarts[0]))!
          .filter((other) => usualIds.every((id, i) => id === ids[other + name.start - start + i])).length;
        return [{ ...name, usualStart, usualCount }];
      });
    });
  });
}
