import { getCanonicalVariant } from '../../scorers/lexicon/traditional-usage.ts';
import { loadTraditionalizers, normalizeText } from '../../text/script.ts';
import { applyOddsPenalty } from '../../core/finding.ts';
import { createCandidateFinding, describeWord, type CandidateFinding } from '../candidate-finding.ts';
import { explainShape } from './explanation.ts';
import type { ScoredPassage } from '../passage.ts';
import type { Tables } from '../../scorers/tables.ts';

/** How a candidate stands if its writer uses Traditional script. */
export interface TraditionalCandidate {
  /** How many more characters near it are Traditional only than are Simplified only. */
  scriptScore: number;
  /** With less confidence, if what was typed is a regional spelling. */
  candidate: CandidateFinding;
  /** For each suggestion. */
  forms: { taiwan: string; hongKong: string }[];
}

/** A passage, read as if it were Traditional. */
export interface TraditionalAnalysis {
  hasSimplified: boolean;
  /** The characters that it spells as only Hong Kong does, and as only Taiwan does. */
  hongKongForms: string[];
  taiwanForms: string[];
  /** One for each of the passage's own. */
  candidates: TraditionalCandidate[];
  /** Errors that vanish in Simplified script (頭發), which the models therefore cannot see. */
  variantErrors: CandidateFinding[];
}

const SCRIPT_CONTEXT_RADIUS = 12;
/** A rule makes these findings, so the figure only ranks them among the models' own. */
const VARIANT_ERROR_CONFIDENCE = 0.9;

/** It leaves no candidate above any threshold. */
const STANDARD_FORM_PENALTY = 1e9;

/** By how much the odds of the edit at `index`, which gives `corrected`, are lower in Traditional text. */
function getRegionalPenalty(
  simplified: string[],
  corrected: string[],
  index: number,
  { traditional: usage, confusion, vocabulary }: Tables,
): number {
  // The list of known misspellings follows the mainland's norm. A word on it that Traditional text favours is standard there.
  const ids = vocabulary.getIds(simplified);
  const isStandardForm = [index - 1, index].some(
    (start) =>
      usage.getRegionalFrequencyRatio(simplified.slice(start, start + 2), 0) > 1 &&
      confusion
        .findKnownMisspellings(ids, start)
        .some(
          ([wrong, right]) =>
            wrong.length === 2 && vocabulary.decode(right) === corrected.slice(start, start + 2).join(''),
        ),
  );
  if (isStandardForm) return STANDARD_FORM_PENALTY;
  return Math.max(
    1,
    usage.getRegionalFrequencyRatio(simplified, index) / usage.getRegionalFrequencyRatio(corrected, index),
  );
}

export async function analyzeTraditional(passage: ScoredPassage, tables: Tables): Promise<TraditionalAnalysis> {
  const { traditional: usage } = tables;
  const convert = await loadTraditionalizers();
  const normalized = await normalizeText(passage.text, tables.vocabulary);
  const { typed, simplified } = normalized;
  const [taiwan, hongKong] = [convert.taiwan(simplified), convert.hongKong(simplified)];
  const scriptScores = typed.map((token, i) => {
    if (token !== simplified[i]) return 1;
    return token === taiwan[i] || token === hongKong[i] || usage.shared.has(token) ? 0 : -1;
  });

  const candidates = passage.candidates.map((candidate): TraditionalCandidate => {
    const { edit, anchor, replacements, suggestions } = candidate;
    const index = edit.start;
    const corrected = replacements.map((characters) => simplified.toSpliced(index, edit.end - index, ...characters));
    // The anchor, and both characters of a swap, stay as the writer typed them.
    const convertSuggestion = (rank: number, region: keyof typeof convert): string =>
      suggestions[rank].reason === 'order'
        ? suggestions[rank].text
        : anchor.before +
          convert[region](corrected[rank])
            .slice(index, index + replacements[rank].length)
            .join('') +
          anchor.after;
    return {
      scriptScore: scriptScores
        .slice(Math.max(0, index - SCRIPT_CONTEXT_RADIUS), index + SCRIPT_CONTEXT_RADIUS + 1)
        .reduce((sum: number, scriptScore) => sum + scriptScore, 0),
      candidate: applyOddsPenalty(candidate, getRegionalPenalty(simplified, corrected[0], index, tables)),
      forms: suggestions.map((_, rank) => ({
        taiwan: convertSuggestion(rank, 'taiwan'),
        hongKong: convertSuggestion(rank, 'hongKong'),
      })),
    };
  });

  // Look-alikes have other components in Traditional script.
  for (const { candidate, forms } of candidates) {
    for (const [rank, suggestion] of candidate.suggestions.entries()) {
      // `candidate` is a copy, so the passage keeps its own explanation.
      if (suggestion.reason === 'shape')
        suggestion.explanation = await explainShape(candidate.text, forms[rank].taiwan);
    }
  }

  const variantErrors: CandidateFinding[] = [];
  for (const [index, token] of typed.entries()) {
    if (token === hongKong[index] || !usage.isVariantError(typed, index, taiwan[index])) continue;
    if (getCanonicalVariant(simplified, index, tables, convert.taiwan)?.form !== taiwan[index]) continue;
    const [edit, replacement] = [{ start: index, end: index + 1 }, [simplified[index]]];
    const word = await describeWord(normalized, edit, replacement, tables);
    const suggestion = {
      text: taiwan[index],
      probability: VARIANT_ERROR_CONFIDENCE,
      reason: 'usage',
      word,
      explanation: { kind: 'traditional-form' },
    } as const;
    variantErrors.push(
      createCandidateFinding(normalized, edit, {
        edit,
        replacements: [replacement],
        confidence: VARIANT_ERROR_CONFIDENCE,
        suggestions: [suggestion],
      }),
    );
  }

  const only = (forms: string[]): string[] =>
    typed.filter((token, i) => token === forms[i] && taiwan[i] !== hongKong[i]);
  return {
    hasSimplified: scriptScores.includes(-1),
    hongKongForms: only(hongKong),
    taiwanForms: only(taiwan),
    candidates,
    variantErrors,
  };
}
