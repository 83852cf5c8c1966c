// Compares the ratios of Traditional and Simplified sentences that get a finding, in blocks that no table has counted.
// Usage: node test/bench/traditional.ts [MODEL] [dev|report] [SENTENCES_PER_GENRE] [--list]
import { parseArgs } from 'node:util';
import { HIDDEN } from '../../src/core/placeholder.ts';
import { hideProtected } from '../../src/formats/protected.ts';
import { findChineseSentences } from '../../src/text/sentences.ts';
import { createChecker, formatPercentage } from './checker.ts';
import { formatInContext, listSources, readSourceLines, sampleEvenly } from './corpus.ts';

const { positionals, values } = parseArgs({ allowPositionals: true, options: { list: { type: 'boolean' } } });
const [model = 'standard', part = 'report', sentenceCount = 1000] = positionals;
/** Of every 50 blocks of 40 lines, these two are left out of the tables. */
const BLOCK = { dev: 23, report: 7 }[part];
const MIN_SENTENCE_LENGTH = 10;
/** Each Traditional genre, and the nearest Simplified one. */
const GENRES = [['encyclopaedia'], ['legal'], ['tech'], ['speech', 'essay']];

const readSentences = (source) =>
  readSourceLines(source)
    .filter((_, index) => Math.floor(index / 40) % 50 === BLOCK)
    .flatMap((line) => Array.from(findChineseSentences(hideProtected(line)), ({ text }) => text))
    .filter((text) => text.length >= MIN_SENTENCE_LENGTH && !text.includes(HIDDEN));

const checker = await createChecker({ model });
const totals = { Traditional: [0, 0], Simplified: [0, 0] };
for (const [traditionalGenre, simplifiedGenre = traditionalGenre] of GENRES) {
  const pools = [`^${traditionalGenre}-.*-hant$`, `^${simplifiedGenre}-[^-]*$`].map((pattern) =>
    listSources(new RegExp(pattern)).flatMap(readSentences),
  );
  const count = Math.min(sentenceCount, ...pools.map(({ length }) => length));
  for (const [index, script] of Object.keys(totals).entries()) {
    const lines = [];
    for (const text of sampleEvenly(pools[index], count)) {
      const findings = await checker.check(text);
      if (findings.length > 0)
        lines.push(
          findings
            .map((finding) => `${formatInContext(text, finding, 8)} ${finding.suggestions[0].probability.toFixed(2)}`)
            .join(' | '),
        );
    }
    totals[script] = [totals[script][0] + lines.length, totals[script][1] + count];
    console.log(`${script}, ${traditionalGenre}: ${formatPercentage(lines.length, count)}`);
    if (values.list) console.log(lines.join('\n'));
  }
}
for (const [script, counts] of Object.entries(totals)) console.log(`${script}: ${formatPercentage(...counts)}`);
checker.dispose();
