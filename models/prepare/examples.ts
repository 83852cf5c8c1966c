// Writes the encoder's training data: the channel tables, and source and target sentences.
import { parseArgs } from 'node:util';
import { addBoundaries } from '../../src/scorers/ngram/ngram-scorer.ts';
import { END } from '../../src/text/vocabulary.ts';
import { writeChannel } from './channel-file.ts';
import { MAX_SENTENCE_LENGTH, MIN_SENTENCE_LENGTH, writeExamples } from './example-file.ts';
import { getFold, isForEncoder, isForRanker, readDev, readLabelled, type Example } from './labelled.ts';
import { Random } from './random.ts';
import { vocabulary } from './tables.ts';
import { sampleShards } from './shards.ts';
import { ErrorGenerator } from './error-generator.ts';

const { values } = parseArgs({
  options: { seed: { type: 'string', default: '1' }, characters: { type: 'string', default: '1e7' } },
});
const totalCharacterCount = Number(values.characters);
const random = new Random(Number(values.seed));
/** After rejection sampling, about 25% of the errors are non-phonetic. */
const NON_PHONETIC_RATE = 0.4;
const generator = new ErrorGenerator(random, NON_PHONETIC_RATE);

/** Text is checked during typing, so the model must accept truncated sentences. */
const TRUNCATION_RATE = 0.1;

function generateExamples(characterCount: number, minErrorRate: number, maxErrorRate: number): Example[] {
  return sampleShards('main', characterCount, random).map((sentence) => {
    let targetIds = addBoundaries(sentence);
    const maxLength = random.nextBoolean(TRUNCATION_RATE)
      ? Math.ceil(random.nextFloat(MIN_SENTENCE_LENGTH, targetIds.length))
      : MAX_SENTENCE_LENGTH;
    if (maxLength < targetIds.length)
      targetIds = [...targetIds.slice(0, Math.min(maxLength, MAX_SENTENCE_LENGTH) - 1), END];
    return {
      sourceIds: generator.injectErrors(
        targetIds,
        (targetIds.length - 2) * random.nextFloat(minErrorRate, maxErrorRate),
      ),
      targetIds,
    };
  });
}

writeChannel();

const labelled = readLabelled(vocabulary);
// These sets are the only available essays and medical text, so they also get synthetic errors.
writeExamples(
  'labelled',
  labelled.filter(isForEncoder).map(({ sourceIds, targetIds }) => ({
    sourceIds: generator.injectErrors(targetIds, targetIds.length * random.nextFloat(0, 0.04), sourceIds),
    targetIds,
  })),
);
for (const fold of [0, 1]) {
  const examples = labelled.filter((example) => isForRanker(example) && getFold(example) === fold);
  const { queries = [], prose = [] } = Object.groupBy(examples, ({ set }) => (set === 'mcsc' ? 'queries' : 'prose'));
  writeExamples(`prose-${fold}`, prose);
  writeExamples(`queries-${fold}`, queries);
}
writeExamples('dense', generateExamples(totalCharacterCount * 0.88, 0.02, 0.1));
writeExamples('sparse', generateExamples(totalCharacterCount * 0.12, 0, 0.04));
writeExamples('dev-cscd-ns', readDev(vocabulary, 'cscd-ns'));
