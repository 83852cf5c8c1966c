import type { NgramResult } from '../ngram/features.ts';
import type { Choice, Proposal, Ranker } from '../ranker.ts';
import type { Query, EncoderOutput } from './inference.ts';

/** Lower log-odds are clamped to this value. */
const MIN_LOG_ODDS = -12;

const getBestLogOdds = (choices: Choice[] | undefined): number =>
  Math.max(MIN_LOG_ODDS, choices?.[0]?.logOdds ?? MIN_LOG_ODDS);

export interface EncoderResult extends NgramResult {
  outputs: EncoderOutput[];
}

/** The encoder scores an error better if its neighbours are active too, so they inherit its n-gram log-odds. */
const [NEIGHBOUR_RADIUS, NEIGHBOUR_LOG_ODDS_PENALTY] = [2, 2];

export function createQuery({ ids, ngramChoices }: NgramResult): Query {
  const bestLogOdds = ngramChoices.map(getBestLogOdds);
  const getNeighbours = (i: number): number[] =>
    bestLogOdds.slice(Math.max(0, i - NEIGHBOUR_RADIUS), i + NEIGHBOUR_RADIUS + 1);
  return {
    ids,
    ngramLogOdds: bestLogOdds.map((logOdds, i) =>
      Math.max(logOdds, Math.max(...getNeighbours(i)) - NEIGHBOUR_LOG_ODDS_PENALTY),
    ),
  };
}

/** The encoder's candidates at each position, with their encoder and n-gram features. */
export function createEncoderProposals(
  { ids, ngramFeatures, ngramChoices, outputs }: EncoderResult,
  ngramRanker: Ranker,
): Proposal[][] {
  const { ngrams, lexicon } = ngramFeatures.tables;
  // The sentence with the encoder's probable replacements applied, so that one error does not mask the next.
  const corrected = ids.map((id, i) =>
    getBestLogOdds(outputs[i].choices) > -1 ? outputs[i].choices[0].candidate.id : id,
  );

  return outputs.map(({ errorLogits, choices, combinedLogOdds }, position) => {
    const scoreInCorrected = (id: number): [likelihood: number, wordLength: number] => {
      const sentence = corrected.with(position, id);
      const { start, end } = lexicon.findWordAt(sentence, position);
      return [ngrams.computeLogLikelihood(sentence, position), end - start];
    };
    const plausible = choices.filter(
      ({ candidate, logOdds }) => logOdds > MIN_LOG_ODDS && ngramFeatures.isAllowed(position, candidate),
    );
    if (plausible.length === 0) return [];

    const [typedLikelihood, typedWord] = scoreInCorrected(ids[position]);
    const shared = [
      ...errorLogits,
      Math.max(MIN_LOG_ODDS, combinedLogOdds),
      typedWord,
      getBestLogOdds(ngramChoices[position]),
      ...[-2, -1, 1, 2].map((step) => getBestLogOdds(outputs[position + step]?.choices)),
      Math.max(
        MIN_LOG_ODDS,
        ...outputs.map((other, i) => (Math.abs(i - position) > 2 ? getBestLogOdds(other.choices) : MIN_LOG_ODDS)),
      ),
      Math.log(ids.length),
      Math.log(Math.min(position, 8)),
      Math.log(Math.min(ids.length - 1 - position, 8)),
      // A character that its own sentence repeats is likelier to be intended.
      Number(ids.some((id, i) => i !== position && id === ids[position])),
      Number(repeatsPair(ids, position, ids[position])),
    ];
    return plausible.map(({ candidate, logOdds }, rank) => {
      const candidateFeatures = ngramFeatures.computeFeatures(position, candidate);
      const [likelihood, word] = scoreInCorrected(candidate.id);
      const features = [
        logOdds,
        getBestLogOdds(choices.slice(rank === 0 ? 1 : 0)),
        ngramRanker.computeLogOdds(candidateFeatures),
        likelihood - typedLikelihood,
        word,
        Number(repeatsPair(ids, position, candidate.id)),
        ...shared,
        ...candidateFeatures,
      ];
      return { candidate, features };
    });
  });
}

/** Whether `id` stands elsewhere in the sentence beside one of the neighbours that `position` has. */
const repeatsPair = (ids: number[], position: number, id: number): boolean =>
  ids.some(
    (other, i) =>
      i !== position && other === id && (ids[i - 1] === ids[position - 1] || ids[i + 1] === ids[position + 1]),
  );
