// Segments the corpus into sentences, and assigns them to three disjoint splits.
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { splitLines } from '../../src/eval/pairs.ts';
import { hideProtected } from '../../src/formats/protected.ts';
import { findChineseSentences } from '../../src/text/sentences.ts';
import { getDataPath, getWorkPath, writeFile } from './files.ts';

/** `main` trains the n-gram model and the encoder, `ranker` the rankers, and `held-out` is for reporting. */
type BaseSplit = 'main' | 'ranker' | 'held-out';
/** Traditional text has its own splits. */
export type CorpusSplit = BaseSplit | `${BaseSplit}-hant`;

/** Adjacent lines share names and phrases, so splits are assigned by block to avoid leakage. */
const BLOCK_LINES = 40;

function getSplit(line: number): BaseSplit {
  const block = Math.floor(line / BLOCK_LINES) % 50;
  return block === 7 ? 'held-out' : block === 23 ? 'ranker' : 'main';
}

const seenSentences = new Set<string>();

for (const file of readdirSync(getDataPath('corpus'))) {
  const script = file.includes('-hant') ? '-hant' : '';
  const text = execFileSync('xz', ['-dc', getDataPath('corpus', file)], { maxBuffer: 2 ** 30 }).toString();
  const splits: Record<BaseSplit, string[]> = { main: [], ranker: [], 'held-out': [] };
  splitLines(text).forEach((line, index) => {
    for (const { text: sentence } of findChineseSentences(hideProtected(line))) {
      if (!seenSentences.has(sentence)) splits[getSplit(index)].push(sentence);
      seenSentences.add(sentence);
    }
  });
  for (const [split, sentences] of Object.entries(splits)) {
    writeFile(getWorkPath('text', split + script, file.replace('.xz', '')), sentences.join('\n'));
  }
}
