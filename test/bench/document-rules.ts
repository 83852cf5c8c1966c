// Measures the CPU time of the document-level rules: in a first check, and in a check after one keystroke.
// Usage: node test/bench/document-rules.ts [MODEL]
import { tables } from '../../models/prepare/tables.ts';
import { createProfile, recordAccepted } from '../../src/core/api.ts';
import { findMisspeltNames } from '../../src/engine/document/consistency/names.ts';
import { findMixedVariants } from '../../src/engine/document/consistency/variants.ts';
import { findPunctuationErrors } from '../../src/engine/document/punctuation/index.ts';
import { createChecker } from './checker.ts';
import { readDocuments } from './corpus.ts';

const [model = 'standard'] = process.argv.slice(2);
const [LENGTH, REPEAT_COUNT] = [100_000, 15];

async function measureMilliseconds(run) {
  const start = process.cpuUsage();
  await run();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

async function measureMedian(run) {
  const times = [];
  for (let i = 0; i < REPEAT_COUNT; i++) times.push(await measureMilliseconds(() => run(i)));
  return times.sort((a, b) => a - b)[REPEAT_COUNT >> 1].toFixed(1);
}

const [longText] = readDocuments('news-crud-xinhua', 'dev', 1, 10 * LENGTH);
for (const text of [0.1, 1, 10].map((scale) => longText.slice(0, scale * LENGTH))) {
  const ids = Uint16Array.from(tables.vocabulary.getIds(text.split('')));
  const consistency = await measureMedian(() => [findMisspeltNames(ids, tables), findMixedVariants(ids, tables)]);
  const punctuation = await measureMedian(() => findPunctuationErrors(text));
  console.log(`${text.length} characters: consistency ${consistency} ms, punctuation ${punctuation} ms`);
}

const text = longText.slice(0, LENGTH);
const checker = await createChecker({ model, sensitivity: 'high' });
let findings;
console.log(
  `First check: ${(await measureMilliseconds(async () => (findings = await checker.check(text)))).toFixed(0)} ms`,
);
const profile = findings.reduce((last, finding) => recordAccepted(last, finding), createProfile());
const applyTime = await measureMilliseconds(() => checker.check(text, { profile }));
console.log(`First use of a profile of ${profile.edits.length} edits: ${applyTime.toFixed(0)} ms`);
for (const [index, options] of [{}, { profile, rules: ['punctuation'] }].entries()) {
  const time = await measureMedian((i) => checker.check(`${text}\n第${index * REPEAT_COUNT + i}句`, options));
  console.log(`After one keystroke, with options [${Object.keys(options)}]: ${time} ms`);
}
checker.dispose();
