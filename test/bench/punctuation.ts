// Counts the punctuation findings in edited text, and prints a seeded sample of each kind to label.
// Usage: node test/bench/punctuation.ts [dev|report] [SAMPLE_SIZE]
import { getDataPath } from '../../models/prepare/files.ts';
import { readPairs } from '../../models/prepare/labelled.ts';
import { Random } from '../../models/prepare/random.ts';
import { findPunctuationErrors } from '../../src/engine/document/punctuation/index.ts';
import { hideProtected } from '../../src/formats/protected.ts';
import { formatInContext, listSources, readDocuments } from './corpus.ts';

const [part = 'report', sampleSize = 50] = process.argv.slice(2);
/** The corpus has almost no half-width marks, so the corrected side of these sets adds published sentences. */
const SENTENCE_SETS = {
  dev: ['clean-news', 'clean-fiction', 'clean-domains', 'cscd-ns', 'midu2022', 'nlpcc2023'].map(
    (name) => `dev/${name}`,
  ),
  report: ['cscd-ns', 'homophones', 'finance', 'ecspell-law', 'ecspell-med', 'ecspell-odw'].map(
    (name) => `train/${name}`,
  ),
};

const random = new Random(1);
const listRows = (text) =>
  findPunctuationErrors(hideProtected(text)).map((finding) => {
    const { kind } = finding.suggestions[0].explanation;
    return { kind, key: random.nextFloat(), line: formatInContext(text, finding, kind === 'unpaired-mark' ? 50 : 12) };
  });

const documents = listSources().flatMap((source) => readDocuments(source, part, Infinity));
const sentences = SENTENCE_SETS[part].flatMap((set) =>
  readPairs(getDataPath(`${set}.tsv`)).map(({ target }) => target),
);
const rows = [
  ...documents.flatMap(listRows),
  // A sentence that was cut from its paragraph may have lost a partner.
  ...sentences.flatMap(listRows).filter(({ kind }) => kind !== 'unpaired-mark'),
];
console.log(`${rows.length} findings in ${documents.join('').length} + ${sentences.join('').length} characters`);
for (const [kind, group] of Map.groupBy(rows, (row) => row.kind)) {
  console.log(`\n${kind}: ${group.length}`);
  for (const { line } of group.sort((a, b) => a.key - b.key).slice(0, sampleSize)) console.log(line);
}
