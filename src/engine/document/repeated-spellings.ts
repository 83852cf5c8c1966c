import { isGrammaticalChoice, type CandidateFinding } from '../candidate-finding.ts';
import { applyOddsPenalty } from '../../core/finding.ts';
import type { ScoredPassage } from '../passage.ts';

/** A spelling that this many different passages share is more likely the writer's own word. */
const MIN_PASSAGE_COUNT = 3;
/** People repeat real errors too, so repetition only divides the odds, and a confident finding survives. */
const ODDS_PENALTY = 4;

const isGrammar = ({ text, suggestions }: CandidateFinding): boolean =>
  isGrammaticalChoice(text[0], suggestions[0].text[0]);

/** Gives a function that lowers the confidence in a candidate whose spelling the document repeats. */
export function createRepetitionPenalty(passages: ScoredPassage[]): (candidate: CandidateFinding) => CandidateFinding {
  const passageCounts = new Map<string, number>();
  for (const { candidates } of passages) {
    const words = candidates.filter((candidate) => !isGrammar(candidate)).map(({ word }) => word);
    for (const word of new Set(words)) passageCounts.set(word, (passageCounts.get(word) ?? 0) + 1);
  }
  return (candidate) =>
    (passageCounts.get(candidate.word) ?? 0) >= MIN_PASSAGE_COUNT
      ? applyOddsPenalty(candidate, ODDS_PENALTY)
      : candidate;
}
