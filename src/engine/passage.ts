import type { YieldToEventLoop } from '../inference/network.ts';
import type { Correction } from '../scorers/edit.ts';
import { scoreWindows } from '../scorers/windowed.ts';
import type { Passage } from '../text/passages.ts';
import { normalizeText } from '../text/script.ts';
import type { Sentence } from '../text/sentences.ts';
import { splitIntoWindows } from '../text/windows.ts';
import {
  areTokensAdjacent,
  describeCorrections,
  MAX_SUGGESTION_COUNT,
  type CandidateFinding,
} from './candidate-finding.ts';
import type { Model } from './model.ts';

/** All that a passage gives by itself, whatever stands around it. Suggested characters are Simplified. */
export interface ScoredPassage {
  text: string;
  /** Those that are findings at some sensitivity. */
  candidates: CandidateFinding[];
  /** The candidates' corrections, and the less probable ones that a profile could raise. */
  corrections: (Correction & { typedIds: number[] })[];
  /** Simplified token ids by UTF-16 offset, with `PADDING` where no token starts. */
  idsByOffset: Uint16Array;
  hasTraditional: boolean;
}

export interface Document {
  /** With what is not prose masked. */
  text: string;
  sentences: (Sentence & { passages: Passage[] })[];
  /** By text, the passages that are scored so far. */
  scores: Map<string, ScoredPassage>;
}

export async function scorePassages(
  model: Model,
  texts: string[],
  yieldToEventLoop: YieldToEventLoop,
): Promise<ScoredPassage[]> {
  const { tables, thresholds } = model;
  const normalizedTexts = await Promise.all(texts.map((text) => normalizeText(text, tables.vocabulary)));
  const sentences = normalizedTexts.map(({ simplified }) => tables.vocabulary.getIds(simplified));
  const windows = sentences.map(({ length }) => splitIntoWindows(length));
  const edits = await scoreWindows(sentences, windows, (inputs) => model.score(inputs, yieldToEventLoop));

  const scored = normalizedTexts.map(async (normalized, i): Promise<ScoredPassage> => {
    const ids = sentences[i];
    const corrections = model
      .select(ids, edits[i], (index) => areTokensAdjacent(normalized, index))
      .map(({ alternatives, confidence }) => ({
        alternatives: alternatives.slice(0, MAX_SUGGESTION_COUNT),
        confidence,
        typedIds: ids.slice(alternatives[0].start, alternatives[0].end),
      }));
    const probable = corrections.filter(({ alternatives }) => alternatives[0].probability >= thresholds.high);
    const idsByOffset = new Uint16Array(texts[i].length);
    ids.forEach((id, index) => (idsByOffset[normalized.offsets[index]] = id));
    return {
      text: texts[i],
      candidates: await describeCorrections(probable, normalized, ids, tables),
      corrections,
      idsByOffset,
      hasTraditional: normalized.typed !== normalized.simplified,
    };
  });
  return Promise.all(scored);
}
