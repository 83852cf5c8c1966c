// From overlapping candidate edits to the corrections of one sentence.
import type { EditKind } from '../assets/manifest.ts';
import type { Span } from '../core/span.ts';
import { groupEdits, isContiguous, sum, type AreAdjacent, type Correction, type Edit } from './edit.ts';
import type { Tables } from './tables.ts';

/** A replacement takes in a neighbouring one of this probability, or of the second if only both make a word. */
const [MIN_JOIN_PROBABILITY, MIN_WORD_JOIN_PROBABILITY] = [0.5, 0.1];

const getMean = (numbers: number[]): number => sum(numbers) / numbers.length;
const getBest = ({ alternatives }: Correction): Edit => alternatives[0];

/** Joins the corrections of consecutive tokens into one, which has no alternatives. */
function joinCorrections(run: Correction[]): Correction {
  if (run.length === 1) return run[0];
  const edits = run.map(getBest);
  const edit = {
    ...edits[0],
    end: edits.at(-1)!.end,
    replacement: edits.flatMap(({ replacement }) => replacement),
    probability: getMean(edits.map(({ probability }) => probability)),
  };
  return { alternatives: [edit], confidence: getMean(run.map(({ confidence }) => confidence)) };
}

/** Returns the most probable corrections that reach `threshold` and do not touch, in order. */
export function selectCorrections(
  ids: number[],
  edits: Edit[],
  { lexicon }: Pick<Tables, 'lexicon'>,
  threshold: number,
  areAdjacent: AreAdjacent,
): Correction[] {
  const candidates = groupEdits(edits).sort((a, b) => getBest(b).probability - getBest(a).probability);
  const selected: Correction[] = [];

  // A neighbouring edit that was not joined is only another explanation of the same error.
  const isFree = ({ start, end }: Span): boolean =>
    selected.map(getBest).every((other) => {
      const gap = Math.max(start - other.end, other.start - end);
      return gap > 0 || (gap === 0 && !areAdjacent(Math.max(start, other.start) - 1));
    });
  const findCandidate = (kind: EditKind, index: number): Correction | undefined =>
    candidates.find((candidate) => getBest(candidate).kind === kind && getBest(candidate).start === index);
  /** Whether one word holds token `index` and the next, once `run` is applied. */
  const isInOneWord = (run: Correction[], index: number): boolean => {
    const { start, end, replacement } = getBest(joinCorrections(run));
    const corrected = ids.toSpliced(start, end - start, ...replacement);
    return (
      lexicon.findWordAt(corrected, index).end > index + 1 || lexicon.findWordAt(corrected, index + 1).start <= index
    );
  };

  function extendRun(run: Correction[], side: -1 | 1): Correction[] {
    const edge = getBest(run.at(side < 0 ? 0 : -1)!);
    const neighbour = edge.kind === 'replace' ? findCandidate(edge.kind, edge.start + side) : undefined;
    const boundary = Math.min(edge.start, edge.start + side);
    if (!neighbour || !areAdjacent(boundary) || !isFree(getBest(neighbour))) return run;
    const extended = side < 0 ? [neighbour, ...run] : [...run, neighbour];
    const { probability } = getBest(neighbour);
    const shouldJoin =
      probability >= MIN_JOIN_PROBABILITY ||
      (probability >= MIN_WORD_JOIN_PROBABILITY && isInOneWord(extended, boundary) && !isInOneWord(run, boundary));
    return shouldJoin ? extendRun(extended, side) : run;
  }

  for (const candidate of candidates) {
    const edit = getBest(candidate);
    if (edit.probability < threshold) break;
    if (isFree(edit) && isContiguous(edit, areAdjacent))
      selected.push(joinCorrections(extendRun(extendRun([candidate], -1), 1)));
  }
  return selected
    .filter((correction) => getBest(correction).probability >= threshold)
    .sort((a, b) => getBest(a).start - getBest(b).start);
}
