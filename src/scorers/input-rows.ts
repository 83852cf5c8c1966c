import type { Feeds } from '../inference/session.ts';
import { tokenize } from '../text/tokens.ts';
import { PADDING, type Vocabulary } from '../text/vocabulary.ts';
import type { Batch } from '../inference/batches.ts';
import { MASKED_LOGIT } from './channel.ts';
import { addBoundaries } from './ngram/ngram-scorer.ts';

/** Returns the token ids of `text`, between START and END. */
export const encodeSentence = (vocabulary: Vocabulary, text: string): number[] =>
  addBoundaries(vocabulary.getIds(tokenize(text).tokens));

/** A batch in the graphs' layout: one row per token, with index maps to and from attention's padded layout. */
export interface InputRows {
  ids: number[];
  /** The row at which each member starts. */
  starts: number[];
  feeds: Feeds;
}

export function buildInputRows(
  sentences: number[][],
  { members, sentenceCount, length, isPacked }: Batch,
  vocabulary: Vocabulary,
): InputRows {
  const rowCount = isPacked
    ? members.reduce((sum, member) => sum + sentences[member].length, 0)
    : sentenceCount * length;
  const ids = new Array<number>(rowCount).fill(PADDING);
  const [positionIds, rowToPadded] = [new Int32Array(rowCount), new Int32Array(rowCount)];
  const paddedToRow = new Int32Array(sentenceCount * length);
  const attentionBias = new Float32Array(sentenceCount * length).fill(MASKED_LOGIT);

  let nextRow = 0;
  const starts = members.map((member, sentence) => {
    const start = isPacked ? nextRow : sentence * length;
    sentences[member].forEach((id, position) => {
      const [row, paddedIndex] = [start + position, sentence * length + position];
      [ids[row], positionIds[row], rowToPadded[row], paddedToRow[paddedIndex], attentionBias[paddedIndex]] = [
        id,
        position,
        paddedIndex,
        row,
        0,
      ];
    });
    nextRow += sentences[member].length;
    return start;
  });

  const feeds = {
    token_ids: { data: Int32Array.from(ids, (id) => vocabulary.getEmbeddingId(id)), shape: [rowCount] },
    syllable_ids: { data: Int32Array.from(ids, (id) => vocabulary.syllables[id]), shape: [rowCount] },
    position_ids: { data: positionIds, shape: [rowCount] },
    padded_to_row: { data: paddedToRow, shape: [sentenceCount, length] },
    row_to_padded: { data: rowToPadded, shape: [rowCount] },
    attention_bias: { data: attentionBias, shape: [sentenceCount, 1, 1, length] },
  };
  return { ids, starts, feeds };
}
