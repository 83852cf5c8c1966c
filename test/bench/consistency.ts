// Measures the consistency rule alone, with no model: its recall, its false findings, and two people with like names.
// Usage: node test/bench/consistency.ts [dev|report] [DOCUMENT_LENGTH] [--list]
import { parseArgs } from 'node:util';
import { Random } from '../../models/prepare/random.ts';
import { tables } from '../../models/prepare/tables.ts';
import { applyReplacements } from '../../src/core/span.ts';
import { createEngineCheck } from '../engine/fixed-scorer.ts';
import { formatPercentage } from './checker.ts';
import { formatInContext, listSources, readDocuments } from './corpus.ts';
import { findMentions, findRepeatedNames, misspellName } from './names.ts';

const { positionals, values } = parseArgs({ allowPositionals: true, options: { list: { type: 'boolean' } } });
const [part = 'report', length = 2000] = positionals;
const [NAME_SOURCE_LENGTH, CLEAN_SOURCE_LENGTH] = [2_000_000, 200_000];

// This scorer proposes no edit, so only the rule can find a name.
const checkAll = await createEngineCheck(() => []);
const check = async (text) =>
  (await checkAll(text)).filter(({ suggestions }) => suggestions[0].reason === 'consistency');

const random = new Random(1);
const pickAny = (items) => random.pickWeighted(items, () => 1);
const counts = { cases: 0, found: 0, findings: 0, characters: 0 };
const survivors = {};
for (const text of listSources(/^news-crud/).flatMap((source) =>
  readDocuments(source, part, NAME_SOURCE_LENGTH / length, length),
)) {
  const name = pickAny(findRepeatedNames(text));
  const homophone = name && misspellName(name, random);
  if (!homophone) continue;
  const mentions = findMentions(text, name);
  const start = pickAny(mentions);
  const replaceAt = (starts, replacement) =>
    applyReplacements(
      text,
      starts.map((offset) => ({ start: offset, end: offset + name.length, text: replacement })),
    );
  const changed = replaceAt([start], homophone);
  const isFix = (finding) => applyReplacements(changed, [{ ...finding, text: finding.suggestions[0].text }]) === text;
  const baseline = await check(text);
  counts.cases++;
  counts.found += (await check(changed)).some(isFix);
  counts.findings += baseline.length;
  counts.characters += text.length;

  const sibling =
    name.slice(0, -1) +
    pickAny(
      [...'伟芳娜敏静磊洋艳勇杰涛明超霞平刚'].filter(
        (character) =>
          tables.vocabulary.syllables[tables.vocabulary.getId(character)] !==
          tables.vocabulary.syllables[tables.vocabulary.getId(name.at(-1))],
      ),
    );
  const secondPerson = {
    'a homophone, named twice': mentions.length > 3 && replaceAt(mentions.slice(-2), homophone),
    'a homophone, named once beside the first': replaceAt([start], `${name}和${homophone}`),
    'one other syllable, named once': replaceAt([start], sibling),
  };
  for (const [label, variant] of Object.entries(secondPerson).filter(([, variant]) => variant)) {
    (survivors[label] ??= []).push((await check(variant)).length <= baseline.length);
  }
}
const formatRate = (count, characters) =>
  `${count} in ${characters} characters (${((20_000 * count) / characters).toFixed(2)} per 20,000)`;
console.log(`Changed mentions found: ${formatPercentage(counts.found, counts.cases)}`);
console.log(`Findings in the same documents unchanged: ${formatRate(counts.findings, counts.characters)}`);
for (const [label, results] of Object.entries(survivors)) {
  console.log(
    `A second person survives (${label}): ${formatPercentage(results.filter(Boolean).length, results.length)}`,
  );
}

const documents = listSources().flatMap((source) => readDocuments(source, part, CLEAN_SOURCE_LENGTH / length, length));
const lines = [];
for (const text of documents) {
  for (const finding of await check(text))
    lines.push(`${formatInContext(text, finding, 8)}\t${finding.suggestions[0].explanation.spelling}`);
}
console.log(`Findings in every source unchanged: ${formatRate(lines.length, documents.join('').length)}`);
if (values.list) console.log(lines.join('\n'));
