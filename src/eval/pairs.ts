import { LINE_END } from '../core/line-column.ts';
import { parseRows, type Row } from './rows.ts';

/** An input sentence and its reference. The two are equal for a clean sentence. */
export interface Pair {
  source: string;
  target: string;
}

/** The indices of the source and target columns. */
type Columns = [source: number, target: number];

const HAN = /\p{sc=Han}/u;
const MIN_SHARED_CHARACTER_RATIO = 0.6;

const createHeaderPattern = (names: string): RegExp =>
  new RegExp(`^#? *(?:${names})(?:[ _-]?(?:text|sentence)|的?(?:句子?|文本?|[语語]句|[内內]容))?$`, 'i');
const SOURCE_HEADER = createHeaderPattern(
  'source|src|input|original|wrong|incorrect|before|原始?|源|病|[错錯][误誤]?|[输輸]入|(?:修改|[纠糾][错錯正])前',
);
const TARGET_HEADER = createHeaderPattern(
  'target|tgt|trg|reference|gold|right|correct(?:ed|ion)?|after|正[确確]?|改正|答案|目[标標]|[参參]考|(?:修改|[纠糾][错錯正])[后後]',
);

/** A file's lines, for any line ending, without trailing empty ones. */
export function splitLines(text: string): string[] {
  const lines = text.split(LINE_END);
  while (lines.at(-1) === '') lines.pop();
  return lines;
}

/** Whether two cells can be versions of one sentence. Short phrases of equal length may share no character. */
function areSimilar(first = '', second = ''): boolean {
  if (first.length === second.length && first.length <= 4 && HAN.test(first) === HAN.test(second)) return true;
  const [characters, secondCharacters] = [new Set(first), [...second]];
  const sharedCount = secondCharacters.filter((character) => characters.has(character)).length;
  return sharedCount >= MIN_SHARED_CHARACTER_RATIO * Math.max([...first].length, secondCharacters.length);
}

const isTrueForHalf = <T>(items: readonly T[], predicate: (item: T, index: number) => boolean): boolean =>
  2 * items.filter(predicate).length >= items.length;

const hasHan = ({ cells }: Row): boolean => cells.some((cell) => HAN.test(cell));

const countCells = ({ cells }: Row): number => cells.findLastIndex(Boolean) + 1;

function findNamedColumns({ cells }: Row): Columns | undefined {
  const [source, target] = [SOURCE_HEADER, TARGET_HEADER].map((name) => cells.findIndex((cell) => name.test(cell)));
  return source >= 0 && target >= 0 ? [source, target] : undefined;
}

/** Drops the rows above a header, up to the first row that holds a pair. */
function skipTitleRows(rows: Row[]): Row[] {
  const hasPair = ({ cells }: Row): boolean =>
    cells.some((cell, index) => HAN.test(cell) && areSimilar(cell, cells[index + 1]));
  const index = rows.findIndex((row) => findNamedColumns(row) ?? hasPair(row));
  return index > 0 && findNamedColumns(rows[index]) ? rows.slice(index) : rows;
}

/** The first two Chinese columns that hold versions of the same sentences. This skips IDs, labels and categories. */
function inferColumns(rows: readonly Row[], file: string): Columns {
  const chineseRows = rows.filter(hasHan);
  if (chineseRows.length === 0) return [0, 1];
  const { line, cells } = chineseRows.find((row) => row.cells.filter(Boolean).length > 1) ?? chineseRows[0];
  const textColumns = [...cells.keys()].filter((column) =>
    isTrueForHalf(chineseRows, (row) => HAN.test(row.cells[column] ?? '')),
  );
  const columns = textColumns
    .slice(1)
    .map((target, index): Columns => [textColumns[index], target])
    .find(([source, target]) => isTrueForHalf(chineseRows, (row) => areSimilar(row.cells[source], row.cells[target])));
  if (columns) return columns;
  throw new Error(
    `${file}:${line}: expected a source and its corrected target, separated by a tab. No two tab-separated columns hold the same Chinese sentences.`,
  );
}

/** Whether the first row holds column names that `findNamedColumns` does not list. */
function isUnlistedHeader([first, ...rest]: readonly Row[], columns: Columns): boolean {
  const [source, target] = columns.map((column) => first.cells[column]);
  if (!source || !target || source === target || !rest.some(hasHan)) return false;
  return !HAN.test(source + target) || (source.length + target.length <= 16 && !areSimilar(source, target));
}

/** Parses `source<TAB>target` lines. Blank lines, header rows, other columns and surrounding whitespace are ignored. */
export function parsePairs(text: string, file: string): Pair[] {
  const rows = skipTitleRows(parseRows(text));
  if (rows.length === 0) return [];
  const namedColumns = findNamedColumns(rows[0]);
  const columns = namedColumns ?? inferColumns(rows, file);
  const header = namedColumns || isUnlistedHeader(rows, columns) ? rows[0].cells : undefined;
  const columnCount = rows.map(countCells).sort((a, b) => a - b)[(rows.length - 1) >> 1];
  return rows.flatMap((row) => {
    const { line, cells } = row;
    // Concatenated files repeat the header.
    if (header && columns.every((column) => cells[column] === header[column])) return [];
    const [source, target] = columns.map((column) => cells[column]);
    if (countCells(row) > columnCount && !areSimilar(source, target)) {
      throw new Error(
        `${file}:${line}: expected ${columnCount} columns, found ${countCells(row)}. A sentence cannot contain a tab.`,
      );
    }
    if (source && target) return [{ source, target }];
    const columnNumbers = columns.map((column) => column + 1).join(' and ');
    throw new Error(`${file}:${line}: expected a source and a target in columns ${columnNumbers}, separated by a tab.`);
  });
}

/** Parses one output a line, alone or in the last column, for `pairs` in order. */
export function parsePredictions(text: string, file: string, pairs: readonly Pair[]): string[] {
  const rows = parseRows(text).map(({ line, cells }) => ({ line, output: cells.findLast(Boolean)! }));
  const hasHeader = rows.length === pairs.length + 1 && !areSimilar(pairs[0].source, rows[0].output);
  if (hasHeader) rows.shift();
  if (rows.length !== pairs.length) {
    throw new Error(`${file} has ${rows.length} lines, but there are ${pairs.length} pairs.`);
  }
  const matches = rows.map(({ output }, index) => areSimilar(pairs[index].source, output));
  if (!isTrueForHalf(matches, Boolean)) {
    const index = matches.indexOf(false);
    const [output, source] = [rows[index].output, pairs[index].source].map((cell) => JSON.stringify(cell.slice(0, 30)));
    throw new Error(
      `${file}:${rows[index].line}: ${output} is not an output for the source ${source}. Expected one output a line, in the last column and in the order of the pairs.`,
    );
  }
  return rows.map(({ output }) => output);
}
