import { distance } from 'fastest-levenshtein';
import type { ConfusionFile } from '../../src/scorers/confusion/confusion.ts';
import type { Vocabulary } from '../../src/text/vocabulary.ts';
import { getDataPath, readColumns } from './files.ts';

const NEIGHBOUR_COUNT = 30;
const MIN_SIMILARITY = 0.5;
const MIN_WEIGHT = 0.01;

interface Glyph {
  id: number;
  strokes: string;
  corners: string;
}

/** Returns the length of the longer of two stroke sequences' common prefix and common suffix. */
function getCommonAffixLength(a: string, b: string): number {
  let [prefixLength, suffixLength] = [0, 0];
  while (prefixLength < a.length && a[prefixLength] === b[prefixLength]) prefixLength++;
  while (suffixLength < a.length && a.at(-1 - suffixLength) === b.at(-1 - suffixLength)) suffixLength++;
  return Math.max(prefixLength, suffixLength);
}

/** Stroke sequences capture shared components, and four-corner codes a shared outline. */
function computeSimilarity(a: Glyph, b: Glyph): number {
  const maxLength = Math.max(a.strokes.length, b.strokes.length);
  const strokes = 1 - distance(a.strokes, b.strokes) / (maxLength + 1);
  let corners = 0;
  for (let i = 0; i < 4; i++) if (a.corners[i] && a.corners[i] === b.corners[i]) corners++;
  const affixRatio = getCommonAffixLength(a.strokes, b.strokes) / maxLength;
  return 0.75 * Math.max(strokes, (strokes + affixRatio) / 2 + 0.08) + (0.25 * corners) / 4;
}

/** Returns each character's visually similar characters. The relation is symmetric. */
export function findSimilarGlyphs(vocabulary: Vocabulary, frequencies: number[]): ConfusionFile['shapes'] {
  const [strokes, corners] = ['strokes.tsv', 'four-corner.tsv'].map(
    (file) => new Map(readColumns(getDataPath('characters', file)).map(([character, code]) => [character, code])),
  );
  const glyphs = vocabulary.tokens.flatMap((token, id): Glyph[] =>
    strokes.has(token) ? [{ id, strokes: strokes.get(token)!, corners: corners.get(token) ?? '' }] : [],
  );
  const neighbourWeights = vocabulary.tokens.map(() => new Map<number, number>());
  // At equal similarity, the more frequent character is the more probable target.
  const getRankScore = ({ id, score }: { id: number; score: number }): number =>
    score + 0.015 * Math.log1p(frequencies[id]);
  for (const glyph of glyphs) {
    const nearest = glyphs
      .filter(
        ({ id, strokes }) =>
          id !== glyph.id && id < vocabulary.embeddedCount && Math.abs(strokes.length - glyph.strokes.length) <= 5,
      )
      .map((other) => ({ id: other.id, score: computeSimilarity(glyph, other) }))
      .filter(({ score }) => score >= MIN_SIMILARITY)
      .sort((a, b) => getRankScore(b) - getRankScore(a))
      .slice(0, NEIGHBOUR_COUNT);
    for (const { id, score } of nearest) {
      // The high exponent gives most of the weight to near-identical glyphs such as 己 and 已.
      const weight = Math.max(MIN_WEIGHT, Number((score ** 7).toFixed(2)));
      neighbourWeights[glyph.id].set(id, weight);
      neighbourWeights[id].set(glyph.id, weight);
    }
  }
  const rows = neighbourWeights.map((neighbours, id) =>
    [...neighbours].filter(([other]) => other > id).sort(([a], [b]) => a - b),
  );
  return {
    deltas: rows.map((row, id) => row.map(([other], column) => other - (row[column - 1]?.[0] ?? id))),
    percentages: rows.map((row) => row.map(([, weight]) => Math.round(100 * weight))),
  };
}
