// Proposes deletions, swaps and insertions by the n-gram model, each with the features that its ranker reads.
import type { EditKind } from '../../assets/manifest.ts';
import type { Span } from '../../core/span.ts';
import { sum } from '../edit.ts';
import type { Tables } from '../tables.ts';
import { ORDER } from './ngrams.ts';

/** Indices count START. The first feature is the log-odds that the ranker corrects. */
export interface StructuralProposal extends Span {
  kind: EditKind;
  replacement: number[];
  features: number[];
}

type Change = Omit<StructuralProposal, 'features'>;

/** The log-likelihood gain that a change needs to be ranked, by the tokens that it removes: fewer always score higher. */
const MIN_GAINS = { insert: -1, swap: 1, delete: 5, repetition: 0 };
/** A trigram of this log count, about three uses, shows that the text across a gap is ordinary. */
const MIN_ORDINARY_LOG_COUNT = 4;
const INSERTION_SHORTLIST_LENGTH = 4;
/** The commonest extra and missing characters, which the ranker tells apart. */
const FUNCTION_WORDS = [...'的了是在一不和有'];
const GAIN_SCALE = 3;

function listChanges(ids: number[], index: number, { vocabulary, ngrams }: Tables): Change[] {
  const [previous, id, next] = [ids[index - 1], ids[index], ids[index + 1]];
  const isOrdinary = (start: number): boolean =>
    start >= 0 && start + 3 <= ids.length && ngrams.count(ids.slice(start, start + 3)) >= MIN_ORDINARY_LOG_COUNT;
  const changes: Change[] = [];
  const hasHanNeighbour = vocabulary.isHan(previous) || vocabulary.isHan(id);
  if (index > 1 && hasHanNeighbour && !(isOrdinary(index - 2) && isOrdinary(index - 1))) {
    for (const inserted of ngrams.findBetween(previous, id, INSERTION_SHORTLIST_LENGTH)) {
      if (vocabulary.isHan(inserted))
        changes.push({ kind: 'insert', start: index, end: index, replacement: [inserted] });
    }
  }
  if (!vocabulary.isHan(id)) return changes;
  // The last character of a sentence that is still being typed often starts a word. Of a run, only the last is deleted.
  if (id !== next && (index + 2 < ids.length || id === previous)) {
    changes.push({ kind: 'delete', start: index, end: index + 1, replacement: [] });
  }
  if (!vocabulary.isHan(next) || id === next) return changes;
  changes.push({ kind: 'swap', start: index, end: index + 2, replacement: [next, id] });
  if (id === ids[index - 2] && next === previous)
    changes.push({ kind: 'delete', start: index, end: index + 2, replacement: [] });
  return changes;
}

export const applyChange = (ids: number[], { start, end, replacement }: Change): number[] =>
  ids.toSpliced(start, end - start, ...replacement);

/** `ids` include START and END. */
export function proposeStructuralEdits(ids: number[], tables: Tables): StructuralProposal[] {
  const { vocabulary, ngrams, lexicon } = tables;
  const getLogProbabilities = (tokens: number[], start: number, end: number): number[] =>
    tokens.slice(start, end).map((_, i) => ngrams.computeLogLikelihood(tokens, start + i, start + i));
  const typedScores = getLogProbabilities(ids, 0, ids.length);
  const describePosition = (tokens: number[], index: number): number[] => {
    const { start, end, logCount } = lexicon.findWordAt(tokens, index);
    return [
      end - start,
      logCount,
      Number(vocabulary.isHan(tokens[index])),
      ngrams.getUnigramLogProbability(tokens[index]),
    ];
  };

  const proposals: StructuralProposal[] = [];
  for (let index = 1; index < ids.length - 1; index++) {
    const scored = listChanges(ids, index, tables).map((change) => {
      const corrected = applyChange(ids, change);
      const scores = getLogProbabilities(corrected, index, index + change.replacement.length + ORDER - 1);
      return { change, corrected, gain: sum(scores) - sum(typedScores.slice(index, change.end + ORDER - 1)) };
    });
    const insertions = scored.filter(({ change }) => change.kind === 'insert').sort((a, b) => b.gain - a.gain);

    for (const entry of scored) {
      const { change, corrected, gain } = entry;
      const { kind, end, replacement } = change;
      const isRepetition = kind === 'delete' && ids[index] === ids[2 * index - end];
      const minGain = MIN_GAINS[isRepetition ? 'repetition' : (kind as keyof typeof MIN_GAINS)];
      if (gain < minGain || (kind === 'insert' && entry !== insertions[0])) continue;
      const token = replacement.at(0) ?? ids[index];
      const lastCorrected = Math.max(index - 1, index + replacement.length - 1);
      const features = [
        (gain - minGain) / GAIN_SCALE - 5,
        ...[kind === 'insert', kind === 'swap', kind === 'delete', isRepetition, end - index === 2].map(Number),
        kind === 'insert' ? Math.min(10, gain - (insertions.at(1)?.gain ?? -Infinity)) : 0,
        ...FUNCTION_WORDS.map((word) => Number(vocabulary.tokens[token] === word)),
        ...[-1, 1].map((side) => Number(vocabulary.syllables[token] === vocabulary.syllables[ids[index + side]])),
        ...[-1, 0, 1, 2].map((offset) => typedScores[index + offset] ?? 0),
        ...ngrams.countWindows(ids, index),
        ...ngrams.countWindows(corrected, index),
        ...[index - 1, index, index + 1].flatMap((i) => describePosition(ids, i)),
        ...[lastCorrected, lastCorrected + 1].flatMap((i) => describePosition(corrected, i)),
        Math.log(Math.min(index, 8)),
        Math.log(Math.min(ids.length - end, 8)),
      ];
      proposals.push({ ...change, features });
    }
  }
  return proposals;
}
