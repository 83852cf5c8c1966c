// Writes a replacement ranker's training features, computed by the engine's own code.
import { parseArgs } from 'node:util';
import { NgramFeatures, getUsageFlags } from '../../src/scorers/ngram/features.ts';
import { createEncoderProposals } from '../../src/scorers/encoder/features.ts';
import type { Proposal } from '../../src/scorers/ranker.ts';
import { Random } from './random.ts';
import { generateRankerGroups, SOURCES, type RankerGroup, type RankerName } from './ranker-examples.ts';
import { RankerTable } from './ranker-table.ts';
import { vocabulary } from './tables.ts';

/** Most positions are easy negatives. They are subsampled by this factor, and upweighted by it. */
const EASY_SUBSAMPLING_FACTOR = 10;
const MAX_EASY_LOG_ODDS = { lite: -2.5, standard: -8 };

const name = parseArgs({ allowPositionals: true }).positionals[0] as RankerName;

async function* generateProposals({ examples, tables, fold }: RankerGroup): AsyncGenerator<Proposal[][]> {
  if (name === 'lite') {
    for (const { sourceIds } of examples) yield new NgramFeatures(tables, sourceIds).listProposals();
    return;
  }
  const { ngramRanker, computeEncoderFeatures } = await import('./encoder-outputs.ts');
  for (const sentence of await computeEncoderFeatures(
    examples.map(({ sourceIds }) => sourceIds),
    tables,
    fold,
  )) {
    yield createEncoderProposals(sentence, ngramRanker);
  }
}

/** Web text often has 的 for 地 and 得, so an unchanged particle there is not known to be correct. */
const isUnlabelledUsage = (sourceId: number, targetId: number, [best]: Proposal[]): boolean =>
  sourceId === targetId && best && getUsageFlags(vocabulary.tokens[sourceId], vocabulary.tokens[best.candidate.id])[0];

const random = new Random(1);
const table = new RankerTable(SOURCES);
for (const group of generateRankerGroups(name)) {
  let exampleIndex = 0;
  for await (const positions of generateProposals(group)) {
    const { sourceIds, targetIds, source } = group.examples[exampleIndex++];
    positions.forEach((proposals, position) => {
      if (source === 'generated' && isUnlabelledUsage(sourceIds[position], targetIds[position], proposals)) return;
      const isEasy = sourceIds[position] === targetIds[position] && proposals[0]?.features[0] < MAX_EASY_LOG_ODDS[name];
      if (isEasy && !random.nextBoolean(1 / EASY_SUBSAMPLING_FACTOR)) return;
      proposals.forEach(({ candidate, features }, rank) => {
        const isCorrect = candidate.id === targetIds[position];
        table.addRow({ rank, isCorrect, source, weight: isEasy ? EASY_SUBSAMPLING_FACTOR : 1, features });
      });
    });
  }
}
table.save(name);
