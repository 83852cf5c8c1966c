// Writes the training data of the papers' systems, and the attentive paper's test text.
import { Converter } from 'opencc-js';
import { HIDDEN } from '../../../src/core/placeholder.ts';
import { writeChannel } from '../channel-file.ts';
import { writeExamples } from '../example-file.ts';
import type { CorpusSplit } from '../corpus.ts';
import { getWorkPath, writeFile } from '../files.ts';
import { readLabelled, type Example } from '../labelled.ts';
import { Random } from '../random.ts';
import { confusionFile } from '../tables.ts';
import { encode, sampleCorpus } from '../text.ts';
import { vocabulary, attentiveSet, combinedSet, contrastiveSet, ERROR_RATES } from './confusion-sets.ts';

const CHARACTER_COUNTS = { clean: 1e7, test: 160_000, dev: 60_000, generated: 450_000 };
/** Higher than Wang271K's, for more training signal per token. */
const GENERATED_ERROR_RATE = 0.06;
/** The fraction of the Wang271K subset that fits in a run's token budget. */
const WANG271K_RATIO = 0.2;

const random = new Random(1);
const labelled = readLabelled(vocabulary);
const sighan = labelled.filter(({ set }) => set.startsWith('sighan'));

/** The errors at each rate are a subset of those at higher rates, which reduces variance between rates. */
function writeTestText(name: string, split: CorpusSplit, characterCount: number): void {
  const sentences = sampleCorpus(split, characterCount, random).filter(
    (sentence) => !sentence.includes(HIDDEN) && !sentence.includes('\t'),
  );
  const draws = sentences.map((sentence) =>
    [...sentence].map((targetToken) => {
      const errorId = random.pickWeighted(attentiveSet[vocabulary.getId(targetToken)], () => 1);
      return {
        targetToken,
        errorToken: errorId && vocabulary.tokens[errorId],
        sampleKey: errorId ? random.nextFloat() : 1,
      };
    }),
  );
  const sortedKeys = Float64Array.from(draws.flat(), ({ sampleKey }) => sampleKey).sort();
  for (const rate of ERROR_RATES) {
    const threshold = sortedKeys[Math.round(rate * sortedKeys.length)];
    const sources = draws.map((sentence) =>
      sentence
        .map(({ targetToken, errorToken, sampleKey }) => (sampleKey < threshold ? errorToken : targetToken))
        .join(''),
    );
    writeFile(
      getWorkPath('papers', `${name}-${rate}.tsv`),
      sources.map((source, i) => `${source}\t${sentences[i]}\n`).join(''),
    );
  }
  console.log(`${name}: ${sentences.length} sentences, ${sortedKeys.length} characters`);
}

const frequencies = new Uint32Array(vocabulary.tokens.length);
const clean = [
  ...sampleCorpus('main', CHARACTER_COUNTS.clean, random).map((sentence) => encode(vocabulary, sentence)),
  ...sighan.map(({ targetIds }) => targetIds),
];
for (const sentence of clean) for (const id of sentence) frequencies[id]++;

/** Samples errors by frequency: writers substitute common characters far more often than rare ones. */
function corruptSentence(targetIds: number[]): Example {
  const sampleError = (id: number): number =>
    random.pickWeighted(contrastiveSet[id], (other) => Math.sqrt(1 + frequencies[other])) ?? id;
  const rate = random.nextFloat(0, 2 * GENERATED_ERROR_RATE);
  return { sourceIds: targetIds.map((id) => (random.nextBoolean(rate) ? sampleError(id) : id)), targetIds };
}

writeExamples(
  'papers-clean',
  clean.map((targetIds) => ({ sourceIds: targetIds, targetIds })),
);
writeExamples('papers-sighan', sighan);
writeExamples('papers-generated', [
  ...labelled.filter(({ set, splitHash }) => set === 'wang271k-part' && splitHash > 1 - WANG271K_RATIO),
  ...sighan.map(({ targetIds }) => corruptSentence(targetIds)),
  ...sampleCorpus('main', CHARACTER_COUNTS.generated, random).map((sentence) =>
    corruptSentence(encode(vocabulary, sentence)),
  ),
]);
writeTestText('dev', 'ranker', CHARACTER_COUNTS.dev);
writeTestText('test', 'held-out', CHARACTER_COUNTS.test);

writeChannel();
writeFile(getWorkPath('papers', 'attentive-set.json'), JSON.stringify(combinedSet));
writeFile(getWorkPath('papers', 'contrastive-set.json'), JSON.stringify(contrastiveSet));

// Each token's inputs to ReaLiSe's phonetic and glyph branches.
const toTraditional = Converter({ from: 'cn', to: 't' });
const modalities = vocabulary.tokens.slice(0, vocabulary.embeddedCount).map((token, id) => {
  const [primaryReading] = confusionFile.readings[id].toSorted((a, b) => b[2] - a[2]);
  return primaryReading
    ? { reading: primaryReading[1] + primaryReading[0], forms: [token, toTraditional(token)] }
    : null;
});
writeFile(getWorkPath('papers', 'modalities.json'), JSON.stringify(modalities));
