import type { Edit } from '../edit.ts';
import type { Rule, RuleContext } from './context.ts';
import { raiseDoubledWords } from './doubled-words.ts';
import { raiseFixedPhrases } from './fixed-phrases.ts';
import { dropIntentional } from './intentional.ts';
import { raiseKnownMisspellings } from './known-misspellings.ts';

/** How far under the `normal` threshold an accepted variant spelling is held, so that only `high` shows it. */
const VARIANT_MARGIN = 0.01;

const RULES: Rule[] = [raiseDoubledWords, raiseFixedPhrases, raiseKnownMisspellings, dropIntentional];

function capVariants(edits: Edit[], { ids, tables }: RuleContext, maxProbability: number): Edit[] {
  return edits.map((edit) =>
    edit.probability > maxProbability &&
    edit.kind === 'replace' &&
    tables.confusion.isVariant(ids, edit.start, edit.replacement[0])
      ? { ...edit, probability: maxProbability }
      : edit,
  );
}

/** Applies what the tables know, and the networks do not, to one sentence's candidate edits. */
export function applyRules(edits: Edit[], context: RuleContext, normalThreshold: number): Edit[] {
  const adjusted = RULES.reduce((current, rule) => rule(current, context), edits);
  return capVariants(adjusted, context, normalThreshold - VARIANT_MARGIN);
}
