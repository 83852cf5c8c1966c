import { UNKNOWN } from '../../text/vocabulary.ts';
import type { Span } from '../../core/span.ts';
import { getOffsetFactor, type AreAdjacent, type Edit } from '../edit.ts';
import type { Tables } from '../tables.ts';

/** The sentence that a rule judges. */
export interface RuleContext {
  ids: number[];
  areAdjacent: AreAdjacent;
  tables: Tables;
}

/** Returns the sentence's candidate edits, with some added, removed or reweighted. */
export type Rule = (edits: Edit[], context: RuleContext) => Edit[];

const isSameEdit = (a: Edit, b: Edit): boolean =>
  a.start === b.start && a.end === b.end && a.replacement.join() === b.replacement.join();

/** The probability that `edits` give to the same change as `edit`. */
const getProbability = (edits: Edit[], edit: Edit): number =>
  edits.find((other) => isSameEdit(other, edit))?.probability ?? 0;

/** Raises `edit` to its `probability`, at the expense of the edits that overlap it. */
export function raiseEdit(edits: Edit[], edit: Edit): Edit[] {
  const current = getProbability(edits, edit);
  if (current >= edit.probability) return edits;
  const factor = (1 - edit.probability) / (1 - current);
  const overlaps = ({ start, end }: Edit): boolean => start === edit.start || (start < edit.end && edit.start < end);
  const others = edits.filter((other) => !isSameEdit(other, edit));
  return [
    edit,
    ...others.map((other) => (overlaps(other) ? { ...other, probability: other.probability * factor } : other)),
  ];
}

/** Adds `offset` to the log-odds that `edits` give to the same change as `edit`, if they have it. */
export function boostEdit(edits: Edit[], edit: Edit, offset: number): Edit[] {
  const current = getProbability(edits, edit);
  return raiseEdit(edits, { ...edit, probability: current * getOffsetFactor(current, offset) });
}

/** The single-token replacements that turn the text from `start` into `intended`. */
export const listReplacements = (
  ids: number[],
  start: number,
  intended: readonly number[],
  probability: number,
): Edit[] =>
  intended.flatMap((id, i): Edit[] =>
    id === ids[start + i]
      ? []
      : [{ kind: 'replace', start: start + i, end: start + i + 1, replacement: [id], probability }],
  );

/** Whether token `index` makes a word with the text outside `span`, as the 解 of 坚持不解释 does. */
export function belongsToOuterWord({ ids, tables }: RuleContext, span: Span, index: number): boolean {
  const masked = ids.map((id, i) => (i !== index && i >= span.start && i < span.end ? UNKNOWN : id));
  return tables.lexicon.findWordAt(masked, index).logCount > 0;
}

/** Whether quotation or title marks stand directly around `span`. */
export function isQuoted({ ids, tables }: RuleContext, { start, end }: Span): boolean {
  const marks = [start - 1, end].map((index) => tables.vocabulary.tokens[ids[index]]).join('');
  return ['""', "''", '《》'].includes(marks);
}
