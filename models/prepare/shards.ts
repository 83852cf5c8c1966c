// The wide corpus: uint16 token ids, with PADDING after each sentence. Reading it needs `xz`.
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { PADDING } from '../../src/text/vocabulary.ts';
import { getDataPath } from './files.ts';
import type { Random } from './random.ts';

/** `main` trains the n-gram model and the encoder, and `ranker` the rankers. */
export type ShardSplit = 'main' | 'ranker';

/** Adjacent sentences share names and phrases, so splits are assigned by block to avoid leakage. */
const BLOCK_SENTENCE_COUNT = 200;
/** One block in this many is in the `ranker` split. */
const RANKER_BLOCK_INTERVAL = 32;

/** Yields the sentences of `split`, or of both splits, without START and END. */
export function* readShardSentences(split?: ShardSplit): Generator<Uint16Array> {
  const names = readdirSync(getDataPath('shards')).filter((name) => name.endsWith('.u16.xz'));
  for (const name of names.sort()) {
    const { buffer } = execFileSync('xz', ['-dc', getDataPath('shards', name)], { maxBuffer: 2 ** 30 });
    const shard = new Uint16Array(buffer);
    for (let start = 0, index = 0, end; (end = shard.indexOf(PADDING, start)) >= 0; start = end + 1, index++) {
      const isForRanker = Math.floor(index / BLOCK_SENTENCE_COUNT) % RANKER_BLOCK_INTERVAL === 0;
      if (!split || isForRanker === (split === 'ranker')) yield shard.subarray(start, end);
    }
  }
}

/** Samples about `tokenCount` tokens from `split`, without replacement and in random order. */
export function sampleShards(split: ShardSplit, tokenCount: number, random: Random): number[][] {
  const sentences = readShardSentences(split).toArray();
  const ratio = tokenCount / sentences.reduce((sum, { length }) => sum + length, 0);
  return sentences
    .filter(() => random.nextBoolean(ratio))
    .map((ids) => ({ ids, key: random.nextFloat() }))
    .sort((a, b) => a.key - b.key)
    .map(({ ids }) => [...ids]);
}
