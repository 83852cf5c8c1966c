import { Confusion } from '../../src/scorers/confusion/confusion.ts';
import { addBoundaries } from '../../src/scorers/ngram/ngram-scorer.ts';
import type { Tables } from '../../src/scorers/tables.ts';
import { MAX_SENTENCE_LENGTH } from './example-file.ts';
import {
  countErrors,
  getFold,
  isForEncoder,
  isForRanker,
  LABELLED_SETS,
  readDev,
  readLabelled,
  type Example,
} from './labelled.ts';
import { Random } from './random.ts';
import { vocabulary, confusionFile, tables } from './tables.ts';
import { sampleShards } from './shards.ts';
import { ErrorGenerator } from './error-generator.ts';

export type RankerName = 'lite' | 'standard';

const DEV_SETS = ['cscd-ns', 'nlpcc2023'];

/** The sources of a ranker's sentences. Their error rates differ, so each gets its own logit offset. */
export const SOURCES = [
  ...Object.keys(LABELLED_SETS),
  'generated',
  'non-phonetic',
  ...DEV_SETS.map((set) => `dev/${set}`),
];

/** Sentences, with the tables and the encoder fold that were not trained on them. */
export interface RankerGroup {
  examples: (Example & { source: string })[];
  tables: Tables;
  /** If undefined, the standard model's encoder is used. */
  fold?: number;
}

const PARTITION_COUNT = 10;
/** Corpus text with synthetic errors. For `standard`, the encoder has to score every character. */
const SYNTHETIC_SOURCES = [
  {
    source: 'generated',
    characterCounts: { lite: 1_200_000, standard: 200_000 },
    errorRate: 0.008,
    nonPhoneticRate: 0,
  },
  { source: 'non-phonetic', characterCounts: { lite: 0, standard: 60_000 }, errorRate: 0.02, nonPhoneticRate: 1 },
];

const isWithinMaxLength = ({ sourceIds }: Example): boolean => sourceIds.length <= MAX_SENTENCE_LENGTH;

/** Yields a ranker's training and dev sentences, deterministically. */
export function* generateRankerGroups(name: RankerName): Generator<RankerGroup> {
  const labelled = readLabelled(vocabulary);
  const random = new Random(1);
  const generated = SYNTHETIC_SOURCES.flatMap(({ source, characterCounts, errorRate, nonPhoneticRate }) => {
    const generator = new ErrorGenerator(random, nonPhoneticRate);
    return sampleShards('ranker', characterCounts[name], random).map((sentence) => {
      const targetIds = addBoundaries(sentence);
      return {
        sourceIds: generator.injectErrors(targetIds, targetIds.length * errorRate * random.nextFloat(0, 2)),
        targetIds,
        source,
      };
    });
  });

  // Cross-validation: a sentence's own errors in the confusion sets would leak its labels.
  const getPartition = (splitHash: number): number => Math.floor(splitHash * 1e6) % PARTITION_COUNT;
  for (let partition = 0; partition < PARTITION_COUNT; partition++) {
    const errorCounts = countErrors(
      vocabulary,
      labelled.filter(({ splitHash }) => getPartition(splitHash) !== partition),
    );
    const confusion = new Confusion({ ...confusionFile, ...errorCounts }, vocabulary.embeddedCount);
    const partitionExamples = labelled.filter(
      (example) =>
        getPartition(example.splitHash) === partition &&
        (isForRanker(example) || (name === 'lite' && isForEncoder(example))),
    );
    for (const fold of [0, 1]) {
      const examples = [
        ...partitionExamples
          .filter((example) => getFold(example) !== fold)
          .map((example) => ({ ...example, source: example.set })),
        ...generated.filter((_, i) => i % (2 * PARTITION_COUNT) === 2 * partition + fold),
      ];
      yield { examples: examples.filter(isWithinMaxLength), tables: { ...tables, confusion }, fold };
    }
  }
  for (const set of DEV_SETS) {
    yield {
      examples: readDev(vocabulary, set)
        .filter(isWithinMaxLength)
        .map((example) => ({ ...example, source: `dev/${set}` })),
      tables,
    };
  }
}
