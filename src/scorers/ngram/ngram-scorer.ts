import type { Calibration } from '../../assets/manifest.ts';
import { END, START } from '../../text/vocabulary.ts';
import { sigmoid, softmax, type Edit, type Scorer } from '../edit.ts';
import type { Choice, Ranker } from '../ranker.ts';
import type { Tables } from '../tables.ts';
import { scoreAllByNgrams } from './features.ts';
import { proposeStructuralEdits, type StructuralProposal } from './structural.ts';

/** One ranks replacements, and the other the remaining kinds of edit. */
export type Rankers = Record<'replace' | 'structural', Ranker>;

export interface RankedProposal extends StructuralProposal {
  /** The sentence, with START and END. */
  ids: number[];
  logOdds: number;
}

export const addBoundaries = (ids: number[]): number[] => [START, ...ids, END];

/** Each position's choices compete in a softmax with "keep" at 0. `choices` has entries for START and END. */
export const toReplacements = (choices: Choice[][]): Edit[] =>
  choices.flatMap((ranked, position) => {
    const probabilities = softmax([0, ...ranked.map(({ logOdds }) => logOdds)]);
    return ranked.map(({ candidate }, rank): Edit => ({
      kind: 'replace',
      start: position - 1,
      end: position,
      replacement: [candidate.id],
      probability: probabilities[rank + 1],
    }));
  });

export const rankStructuralEdits = (ids: number[], tables: Tables, ranker: Ranker): RankedProposal[] =>
  proposeStructuralEdits(ids, tables).map((proposal) => ({
    ...proposal,
    ids,
    logOdds: ranker.computeLogOdds(proposal.features),
  }));

export const toStructuralEdit = (
  { kind, start, end, replacement, logOdds }: RankedProposal,
  calibration: Calibration,
): Edit => ({
  kind,
  start: start - 1,
  end: end - 1,
  replacement,
  probability: sigmoid(logOdds + (calibration[kind] ?? 0)),
});

/** `lite`: the n-gram model and its rankers alone. */
export const createNgramScorer =
  (tables: Tables, rankers: Rankers, calibration: Calibration): Scorer =>
  async (sentences, yieldToEventLoop) => {
    const edits: Edit[][] = [];
    for (const { ids, ngramChoices } of await scoreAllByNgrams(
      sentences.map(addBoundaries),
      tables,
      rankers.replace,
      yieldToEventLoop,
    )) {
      await yieldToEventLoop();
      const structural = rankStructuralEdits(ids, tables, rankers.structural);
      edits.push([
        ...toReplacements(ngramChoices),
        ...structural.map((proposal) => toStructuralEdit(proposal, calibration)),
      ]);
    }
    return edits;
  };
