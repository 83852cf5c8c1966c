import { overlay } from '../../core/span.ts';
import type { CandidateFinding } from '../candidate-finding.ts';
import type { ScoredPassage } from '../passage.ts';
import type { Tables } from '../../scorers/tables.ts';
import { analyzeTraditional, type TraditionalAnalysis, type TraditionalCandidate } from './traditional-analysis.ts';

/** A passage never changes, and converting it is the costly part of a pass over the document. */
const analyses = new WeakMap<ScoredPassage, TraditionalAnalysis>();

/** A passage that could be in either script is held to Traditional spelling only if nearly all others are. */
const TRADITIONAL_MAJORITY = 10;

/** Gives a function from a passage to its candidates, as they stand in the script that its writer uses. */
export async function createScriptConverter(
  passages: ScoredPassage[],
  tables: Tables,
  yieldToEventLoop: () => Promise<void>,
): Promise<(passage: ScoredPassage) => CandidateFinding[]> {
  const traditional = passages.filter(({ hasTraditional }) => hasTraditional).length;
  if (traditional === 0) return ({ candidates }) => candidates;

  for (const passage of passages.filter((passage) => !analyses.has(passage))) {
    await yieldToEventLoop();
    analyses.set(passage, await analyzeTraditional(passage, tables));
  }
  const all = passages.map((passage) => analyses.get(passage)!);
  const simplified = all.filter(({ hasSimplified }) => hasSimplified).length;
  const hongKongForms = all.flatMap((analysis) => analysis.hongKongForms);
  const inHongKong = hongKongForms.length > all.reduce((sum, { taiwanForms }) => sum + taiwanForms.length, 0);
  const usedHongKongForms = new Set(hongKongForms);

  const convertSuggestions = ({ candidate, forms }: TraditionalCandidate): CandidateFinding[] => {
    // 著 for 着 is no error in Traditional script.
    if (Object.values(forms[0]).includes(candidate.text)) return [];
    const texts = forms.map(({ taiwan, hongKong }) =>
      inHongKong || usedHongKongForms.has(hongKong) ? hongKong : taiwan,
    );
    const suggestions = candidate.suggestions
      .map((suggestion, rank) => ({ ...suggestion, text: texts[rank] }))
      .filter(({ text }, rank) => text !== candidate.text && texts.indexOf(text) === rank);
    return [{ ...candidate, suggestions }];
  };

  return (passage) => {
    const { candidates, variantErrors, hasSimplified } = analyses.get(passage)!;
    const converted = candidates.flatMap((analysis, i) =>
      (analysis.scriptScore || traditional - simplified) > 0 ? convertSuggestions(analysis) : [passage.candidates[i]],
    );
    const isTraditional = !hasSimplified && (passage.hasTraditional || traditional > TRADITIONAL_MAJORITY * simplified);
    const retained = converted.filter(
      ({ start, confidence }) =>
        !variantErrors.some((variantError) => variantError.start === start && variantError.confidence > confidence),
    );
    return isTraditional ? overlay(variantErrors, retained) : converted;
  };
}
