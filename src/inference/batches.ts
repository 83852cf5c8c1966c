import type { Session } from './session.ts';

/** Sentences that share one call, and the shape in which attention reads them. */
export interface Batch {
  /** Indices into the list that was batched. */
  members: number[];
  sentenceCount: number;
  length: number;
  /** Whether the rows follow each other with no padding between them. */
  isPacked: boolean;
}

/** A GPU prepares pipelines and buffers for each new shape, so it is given few. */
const GPU_LENGTHS = [16, 32, 48, 64, 96, 128];
const GPU_SENTENCE_COUNTS = [1, 4];
/** Softmax sums four values at a time. Padding to a multiple of four keeps the sum's order the same in any batch. */
const WASM_LANE_COUNT = 4;

/** Groups sentences of about the same length. */
export function createBatches(
  lengths: readonly number[],
  { backend, maxBatchRows }: Pick<Session, 'backend' | 'maxBatchRows'>,
): Batch[] {
  const isPacked = backend === 'wasm';
  const pending = [...lengths.keys()].sort((a, b) => lengths[b] - lengths[a]);
  const batches: Batch[] = [];
  while (pending.length > 0) {
    const maxLength = lengths[pending[0]];
    if (isPacked) {
      let [sentenceCount, rowCount] = [1, maxLength];
      while (sentenceCount < pending.length && (rowCount += lengths[pending[sentenceCount]]) <= maxBatchRows) {
        sentenceCount++;
      }
      const length = WASM_LANE_COUNT * Math.ceil(maxLength / WASM_LANE_COUNT);
      batches.push({ members: pending.splice(0, sentenceCount), sentenceCount, length, isPacked });
    } else {
      const length = GPU_LENGTHS.find((size) => size >= maxLength)!;
      const capacity = Math.floor(maxBatchRows / length);
      const members = pending.splice(0, capacity);
      const sentenceCount = Math.min(capacity, ...GPU_SENTENCE_COUNTS.filter((count) => count >= members.length));
      batches.push({ members, sentenceCount, length, isPacked });
    }
  }
  return batches;
}
