// Writes a structural ranker's training features, computed by the engine's own code.
import { parseArgs } from 'node:util';
import { distance } from 'fastest-levenshtein';
import { runEncoder } from '../../src/scorers/encoder/inference.ts';
import { describeProposals } from '../../src/scorers/encoder/rescoring.ts';
import { addBoundaries, rankStructuralEdits } from '../../src/scorers/ngram/ngram-scorer.ts';
import { applyChange, proposeStructuralEdits, type StructuralProposal } from '../../src/scorers/ngram/structural.ts';
import { readRanker } from './encoder-outputs.ts';
import { ErrorGenerator } from './error-generator.ts';
import { getAssetPath } from './files.ts';
import { GATES, openEncoder } from './manifests.ts';
import { Random } from './random.ts';
import { RankerTable } from './ranker-table.ts';
import { sampleShards } from './shards.ts';
import { injectStructuralError } from './structural-errors.ts';
import { tables, vocabulary } from './tables.ts';

const TOKEN_COUNTS = { lite: 4e6, standard: 5e5 };
/** Per sentence. Replacements teach the ranker to distinguish a wrong character from an extra one. */
const [STRUCTURAL_ERROR_RATE, REPLACEMENT_RATE, TRUNCATION_RATE] = [0.5, 0.3, 0.05];
/** Below the engine's `MIN_RESCORED_LOG_ODDS`, which would leave too few wrong proposals to learn from. */
const MIN_TRAINING_LOG_ODDS = -2.5;
const MAX_LENGTH = 100;

const name = parseArgs({ allowPositionals: true }).positionals[0] as keyof typeof TOKEN_COUNTS;
const random = new Random(name === 'lite' ? 1 : 2);
const generator = new ErrorGenerator(random);

const sentences = sampleShards('ranker', TOKEN_COUNTS[name], random)
  .map((ids) => (random.nextBoolean(TRUNCATION_RATE) ? ids.slice(0, Math.ceil(random.nextFloat(1, ids.length))) : ids))
  .filter(({ length }) => length <= MAX_LENGTH);

const examples = sentences.map(addBoundaries).map((target) => {
  const replaced = generator.injectErrors(target, REPLACEMENT_RATE);
  const index = Math.floor(random.nextFloat(1, target.length - 1));
  const isCorrupted = vocabulary.isHan(target[index]) && random.nextBoolean(STRUCTURAL_ERROR_RATE);
  return { target, source: isCorrupted ? injectStructuralError(replaced, index, random) : replaced };
});

const table = new RankerTable(['generated']);

function addRow({ source, target }: (typeof examples)[number], proposal: StructuralProposal, features: number[]): void {
  const getDistance = (ids: number[]): number => distance(String.fromCharCode(...ids), String.fromCharCode(...target));
  const cost = Math.max(1, proposal.end - proposal.start);
  const isCorrect = getDistance(applyChange(source, proposal)) === getDistance(source) - cost;
  table.addRow({ rank: 0, isCorrect, source: 'generated', weight: 1, features });
}

if (name === 'lite') {
  for (const example of examples) {
    for (const proposal of proposeStructuralEdits(example.source, tables)) {
      addRow(example, proposal, proposal.features);
    }
  }
} else {
  const [session, ranker] = [await openEncoder(getAssetPath('standard')), readRanker('lite/structural-ranker')];
  const selected = examples.flatMap((example) =>
    rankStructuralEdits(example.source, tables, ranker)
      .filter(({ logOdds }) => logOdds >= MIN_TRAINING_LOG_ODDS)
      .map((proposal) => ({ example, proposal })),
  );
  console.log(`${selected.length} proposals`);
  const features = await describeProposals(
    selected.map(({ proposal }) => proposal),
    (queries) => runEncoder(session, tables, GATES, queries),
  );
  selected.forEach(({ example, proposal }, i) => addRow(example, proposal, features[i]));
}
table.save(`${name}-structural`);
