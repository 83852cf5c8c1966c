// Writes held-out sentences as error-free pairs, on which `zhubi eval` counts false positives,
// and a copy of the Simplified ones with synthetic errors at a realistic rate.
import { parseArgs } from 'node:util';
import { HIDDEN } from '../../src/core/placeholder.ts';
import { applyReplacements } from '../../src/core/span.ts';
import { tokenize } from '../../src/text/tokens.ts';
import type { CorpusSplit } from './corpus.ts';
import { getWorkPath, writeFile } from './files.ts';
import { Random } from './random.ts';
import { vocabulary } from './tables.ts';
import { encode, readCorpus } from './text.ts';
import { ErrorGenerator } from './error-generator.ts';

const { values } = parseArgs({
  options: {
    part: { type: 'string', default: 'held-out' },
    sentences: { type: 'string', default: '250' },
    seed: { type: 'string', default: '1' },
  },
});
const random = new Random(Number(values.seed));

/** Excludes headings and table cells, which would lower the false positive rate per sentence. */
const MIN_SENTENCE_LENGTH = 10;
const ERROR_RATE = 0.001;

const generator = new ErrorGenerator(new Random(Number(values.seed)));

function corruptSentence(sentence: string): string {
  const { tokens, offsets } = tokenize(sentence);
  const targetIds = encode(vocabulary, sentence);
  const sourceIds = generator.injectErrors(targetIds, sentence.length * ERROR_RATE).slice(1, -1);
  const changes = sourceIds.flatMap((id, i) =>
    id === targetIds[i + 1]
      ? []
      : [{ start: offsets[i], end: offsets[i] + tokens[i].length, text: vocabulary.tokens[id] }],
  );
  return applyReplacements(sentence, changes);
}

// Thresholds are chosen on `--part ranker`, so that the held-out split is used only for reporting.
for (const [name, script] of [
  ['simplified', ''],
  ['traditional', '-hant'],
] as const) {
  const byGenre = new Map<string, string[]>();
  for (const { name: source, sentences } of readCorpus((values.part + script) as CorpusSplit)) {
    const [genre] = source.split('-');
    const eligible = sentences.filter(
      (sentence) => sentence.length >= MIN_SENTENCE_LENGTH && !sentence.includes(HIDDEN) && !sentence.includes('\t'),
    );
    byGenre.set(genre, [...(byGenre.get(genre) ?? []), ...eligible]);
  }
  const sample = [...byGenre.values()].flatMap((sentences) =>
    sentences.filter(() => random.nextBoolean(Number(values.sentences) / sentences.length)),
  );
  writeFile(getWorkPath('clean', `${name}.tsv`), sample.map((sentence) => `${sentence}\t${sentence}\n`).join(''));
  if (name === 'simplified')
    writeFile(
      getWorkPath('clean', 'simplified-corrupted.tsv'),
      sample.map((sentence) => `${corruptSentence(sentence)}\t${sentence}\n`).join(''),
    );
  console.log(`${name}: ${sample.length} sentences from ${[...byGenre.keys()].join(', ')}`);
}
