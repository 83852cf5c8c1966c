// Maps a finding in a segment to the source, and rewrites its suggestions around the markup that it spans.
import type { Finding } from '../core/finding.ts';
import { HIDDEN } from '../core/placeholder.ts';
import { applyReplacements, type Span } from '../core/span.ts';
import { measureCommonAffixes } from '../core/text-diff.ts';
import { slicePieces, type Escape, type Segment } from './segment.ts';

/** One code point of prose, or one escape sequence, with its span in the source. */
interface Unit extends Span {
  text: string;
  escape: Escape;
}

/** The units of a finding, and the adjacent unit on each side if there is one. */
interface UnitWindow {
  before: Unit[];
  units: Unit[];
  after: Unit[];
}

/** Converts an offset in the text that was parsed to one in `source`. */
export type MapOffset = (offset: number) => number;

const STYLE_CONTEXT_LENGTH = 200;

function getUnits(segment: Segment, from: number, to: number, mapOffset: MapOffset): Unit[] {
  return slicePieces(segment, from, to).flatMap(({ start, end, text, isLiteral, escape }) =>
    (isLiteral ? [...text.matchAll(/./gsu)] : [{ 0: text, index: 0 }]).map(({ 0: unit, index }) => ({
      start: mapOffset(start + index),
      end: mapOffset(isLiteral ? start + index + unit.length : end),
      text: unit,
      escape,
    })),
  );
}

/** The new text of each unit. `preferredSuffixLength` selects between equivalent alignments, as for 的的 → 的. */
function alignCharacters(units: Unit[], characters: string[], preferredSuffixLength: number): string[] {
  if (units.length === characters.length) return characters;
  const areEqualAt = (unitIndex: number, index: number): boolean => units[unitIndex].text === characters[index];
  const { suffixLength } = measureCommonAffixes(units, characters, areEqualAt, preferredSuffixLength);
  const headLength = units.length - suffixLength;
  const head = characters.slice(0, characters.length - suffixLength);
  const texts = units.map(({ text }, index) => (index < headLength ? (head[index] ?? '') : text));
  const inserted = head.slice(headLength).join('');
  if (headLength > 0) texts[headLength - 1] += inserted;
  else texts[0] = inserted + texts[0];
  return texts;
}

/** Whether all the text between two pieces of markup, or on one line, is deleted. That would leave `****`, for example. */
function hasEmptiedRun({ before, units, after }: UnitWindow, texts: string[]): boolean {
  const edited = [...before, ...units.map((unit, index) => ({ ...unit, text: texts[index] })), ...after];
  let [runEnd, hasDeletion, hasText] = [-1, false, false];
  for (const { start, end, text } of edited) {
    if (start !== runEnd || text === '\n') {
      if (hasDeletion && !hasText) return true;
      [hasDeletion, hasText] = [false, false];
    }
    runEnd = end;
    hasDeletion ||= text === '';
    hasText ||= text.trim() !== '';
  }
  return hasDeletion && !hasText;
}

/** The source of the finding with each unit replaced by its entry in `texts`, or undefined if that is not valid. */
function rewriteUnits(source: string, window: UnitWindow, texts: string[]): string | undefined {
  const { before, units, after } = window;
  const getSource = ({ start, end }: Span): string => source.slice(start, end);
  const offset = units[0].start;
  const context = source.slice(Math.max(0, offset - STYLE_CONTEXT_LENGTH), offset + STYLE_CONTEXT_LENGTH);
  const replacements = [];
  for (const [index, unit] of units.entries()) {
    if (texts[index] === unit.text) continue;
    if (unit.text === HIDDEN || /[\r\n]/.test(getSource(unit))) return undefined;
    // An ASCII character is literal even in a file that escapes all others.
    const sample = [unit, ...units, ...before, ...after].find(({ text }) => /[^\p{ASCII}\uFFFC]/u.test(text)) ?? unit;
    const text = unit.escape(texts[index], { sample: getSource(sample), context });
    if (text === undefined) return undefined;
    replacements.push({ start: unit.start - offset, end: unit.end - offset, text });
  }
  return hasEmptiedRun(window, texts)
    ? undefined
    : applyReplacements(source.slice(offset, units.at(-1)!.end), replacements);
}

/** Drops each suggestion that the syntax cannot represent, and returns undefined if none remains. */
export function mapFinding(
  finding: Finding,
  segment: Segment,
  source: string,
  mapOffset: MapOffset,
): Finding | undefined {
  const units = getUnits(segment, finding.start, finding.end, mapOffset);
  const before = getUnits(segment, finding.start - 1, finding.start, mapOffset);
  const after = getUnits(segment, finding.end, finding.end + 1, mapOffset);
  const suggestions = finding.suggestions.flatMap((suggestion) => {
    const characters = [...suggestion.text];
    const text = [0, Infinity]
      .values()
      .map((suffixLength) => alignCharacters(units, characters, suffixLength))
      .map((texts) => rewriteUnits(source, { before, units, after }, texts))
      .find((rewritten) => rewritten !== undefined);
    if (text === undefined) return [];
    return text === suggestion.text ? suggestion : { ...suggestion, text, prose: suggestion.text };
  });
  if (suggestions.length === 0) return undefined;
  const [start, end] = [units[0].start, units.at(-1)!.end];
  const mapped: Finding = { ...finding, start, end, text: source.slice(start, end), suggestions };
  if (mapped.text !== finding.text) mapped.prose = finding.text;
  if (segment.time !== undefined) mapped.time = segment.time;
  return mapped;
}
