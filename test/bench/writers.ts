// Simulates writers with habitual errors, and compares the findings before and after 30 truthful decisions.
// Usage: node test/bench/writers.ts [MODEL] [dev|report] [WRITER_COUNT]
import { getDataPath } from '../../models/prepare/files.ts';
import { readPairs } from '../../models/prepare/labelled.ts';
import { Random } from '../../models/prepare/random.ts';
import { lexicon, vocabulary } from '../../models/prepare/tables.ts';
import { createProfile, recordAccepted, recordIgnored } from '../../src/core/api.ts';
import { compareSounds, loadPronouncer } from '../../src/text/pronounce.ts';
import { createChecker, formatPercentage } from './checker.ts';
import { findMentions } from './names.ts';

const [model = 'standard', part = 'report', writerCount = 20] = process.argv.slice(2);
const [DECISION_COUNT, HABIT_COUNT, LINES_PER_DOCUMENT] = [30, 8, 10];
/** A writer makes an error in half of its opportunities, and in at most about this many in each half of the text. */
const MAX_ERROR_COUNT = 10;
const MIN_OPPORTUNITY_COUNT = 4;

const lines = ['news', 'fiction', 'domains'].flatMap((name) =>
  readPairs(getDataPath('dev', `clean-${name}.tsv`)).map(({ target }) => target),
);
const random = new Random(part === 'dev' ? 1 : 2);
const shuffle = (items) =>
  items
    .map((item) => [random.nextFloat(), item])
    .sort(([a], [b]) => a - b)
    .map(([, item]) => item);
const documents = [...Map.groupBy(shuffle(lines), (_, i) => Math.floor(i / LINES_PER_DOCUMENT)).values()].map((group) =>
  group.join('\n'),
);
const halves = [0, 1].map((half) => documents.filter((_, i) => i % 2 === half));
const joinedHalves = halves.map((half) => half.join('\n'));

/** Each real replacement, in its word or with its next character. Common errors are listed often. */
const pronounce = await loadPronouncer();
const habits = [];
for (const { source, target } of readPairs(getDataPath('train', 'cscd-ns.tsv'))) {
  const ids = vocabulary.getIds(target.split(''));
  for (const index of ids.keys().filter((i) => source[i] !== target[i])) {
    const found = lexicon.findWordAt(ids, index);
    const { start, end } = found.logCount ? found : { start: index, end: index + 2 };
    const word = target.slice(start, end);
    if (!/^\p{sc=Han}{2,}$/u.test(word)) continue;
    const counts = joinedHalves.map((text) => findMentions(text, word).length);
    const { accent } = await compareSounds([source[index]], [pronounce(word).split(' ')[index - start]]);
    habits.push({ word, offset: index - start, typed: source[index], intended: target[index], counts, accent });
  }
}

/** Returns each document of one half with the writer's errors in it. */
const writeDocuments = (ownHabits, half, maxErrorCount) =>
  halves[half].map((clean) => {
    const [characters, errors] = [clean.split(''), new Map()];
    for (const habit of ownHabits) {
      const rate = Math.min(0.5, maxErrorCount / habit.counts[half]);
      for (const start of findMentions(clean, habit.word).filter(() => random.nextBoolean(rate))) {
        characters[start + habit.offset] = habit.typed;
        errors.set(start + habit.offset, habit);
      }
    }
    return { clean, text: characters.join(''), errors };
  });

const checker = await createChecker({ model });
const isFix = ({ clean }, { start, end }, suggestion) => suggestion.text === clean.slice(start, end);

async function learnProfile(written) {
  let [profile, decisionCount] = [createProfile(), 0];
  for (const document of written) {
    for (const finding of await checker.check(document.text, { profile })) {
      const fix = finding.suggestions.find((suggestion) => isFix(document, finding, suggestion));
      profile = fix ? recordAccepted(profile, finding, fix) : recordIgnored(profile, finding);
      if (++decisionCount === DECISION_COUNT) return profile;
    }
  }
  return profile;
}

async function countOutcomes(written, profile, totals, isCounted) {
  for (const document of written) {
    const findings = await checker.check(document.text, { profile });
    const holds = ({ start, end }, index) => start <= index && index < end;
    for (const [index] of [...document.errors].filter(([, habit]) => isCounted(habit))) {
      totals.errors++;
      totals.found += findings.some(
        (finding) => holds(finding, index) && isFix(document, finding, finding.suggestions[0]),
      );
    }
    totals.falseAlarms += findings.filter(
      (finding) => !document.errors.keys().some((index) => holds(finding, index)),
    ).length;
  }
}

/** `writers` are lists of habits. `isCounted` selects the errors whose recall is reported. */
async function simulateWriters(label, writers, maxErrorCount, isCounted) {
  const [before, after] = [0, 1].map(() => ({ errors: 0, found: 0, falseAlarms: 0 }));
  for (const ownHabits of writers) {
    const [learning, testing] = [0, 1].map((half) => writeDocuments(ownHabits, half, maxErrorCount));
    const profile = await learnProfile(learning);
    await countOutcomes(testing, undefined, before, (habit) => isCounted(habit, profile));
    await countOutcomes(testing, profile, after, (habit) => isCounted(habit, profile));
  }
  console.log(`${label}: ${writers.length} writers, ${joinedHalves[1].length} characters each`);
  console.log(`  Recall: ${[before, after].map(({ found, errors }) => formatPercentage(found, errors)).join(' → ')}`);
  console.log(`  False alarms: ${before.falseAlarms} → ${after.falseAlarms}`);
}

const removeDuplicates = (list) => [...new Map(list.map((habit) => [habit.word, habit])).values()];
const usable = habits.filter(({ counts }) => Math.min(...counts) >= MIN_OPPORTUNITY_COUNT);
const writers = Array.from({ length: writerCount }, () => removeDuplicates(shuffle(usable)).slice(0, HABIT_COUNT));
await simulateWriters('Habitual errors', writers, MAX_ERROR_COUNT, () => true);

const accents = Map.groupBy(
  habits.filter(({ accent }) => accent),
  ({ accent }) => accent,
);
await simulateWriters(
  'One accent each, on edits that the profile lacks',
  [...accents.values()].map(removeDuplicates).filter(({ length }) => length >= HABIT_COUNT),
  2,
  ({ typed, intended }, { edits }) => !edits.some((edit) => edit.typed === typed && edit.intended === intended),
);
checker.dispose();
