// Drops the edits of text that only looks wrong.
import type { Edit } from '../edit.ts';
import { isQuoted, type Rule, type RuleContext } from './context.ts';

/** 研究研究 */
const isInReduplication = ({ start }: Edit, { ids, tables }: RuleContext): boolean =>
  [0, 1, 2, 3].some((offset) => {
    const [a, b, c, d] = start >= offset ? ids.slice(start - offset, start - offset + 4) : [];
    return d !== undefined && a === c && b === d && tables.phrases.isReduplicable([a, b]);
  });

/** A repeated character that opens a quotation (“我我不知道”), or opens a clause three times (我我我不知道). */
function isStammer({ start }: Edit, { ids, tables: { vocabulary } }: RuleContext): boolean {
  let [first, last] = [start, start];
  while (ids[first - 1] === ids[start]) first--;
  while (ids[last + 1] === ids[start]) last++;
  const repeatCount = last - first;
  return vocabulary.tokens[ids[first - 1]] === '"'
    ? repeatCount > 0
    : repeatCount > 1 && !vocabulary.isHan(ids[first - 1]);
}

function isIntentional(edit: Edit, context: RuleContext): boolean {
  // A line of hard-wrapped text, or a fragment, may start in the middle of a word.
  if (edit.kind === 'insert') return edit.start === 0;
  // One character in quotation marks is a pun (默默无“蚊”), or is the subject of the sentence.
  if (isQuoted(context, edit) && edit.kind !== 'swap') return true;
  return edit.kind === 'delete' && (isInReduplication(edit, context) || isStammer(edit, context));
}

export const dropIntentional: Rule = (edits, context) => edits.filter((edit) => !isIntentional(edit, context));
