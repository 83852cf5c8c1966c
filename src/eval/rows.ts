// Tab-separated rows. A CSV parser does not fit: published data sets have bare, unbalanced quotation marks.
import { LINE_END } from '../core/line-column.ts';

/** `line` counts from 1. */
export interface Row {
  line: number;
  cells: string[];
}

const isQuoted = (cell: string): boolean => /^"[^"]*"$/.test(cell.replace(/(?<=.)""(?=.)/gs, ''));

/** Removes surrounding whitespace, and the quoting that a spreadsheet adds. */
function parseCell(cell: string): string {
  const trimmed = cell.trim();
  return isQuoted(trimmed) ? trimmed.slice(1, -1).replaceAll('""', '"').trim() : trimmed;
}

/** Omits blank rows. */
export const parseRows = (text: string): Row[] =>
  text
    .split(LINE_END)
    .map((line, index) => ({ line: index + 1, cells: line.split('\t').map(parseCell) }))
    .filter(({ cells }) => cells.some(Boolean));

/** The inverse of `parseRows` for one row. */
export const formatRow = (cells: readonly string[]): string =>
  `${cells.map((cell) => (isQuoted(cell) ? `"${cell.replaceAll('"', '""')}"` : cell)).join('\t')}\n`;
