import { readdirSync } from 'node:fs';
import { isHan } from '../../src/text/tokens.ts';
import type { CorpusSplit } from './corpus.ts';
import type { Random } from './random.ts';
import { getDataPath, readColumns, readLines, getWorkPath } from './files.ts';

export { encodeSentence as encode } from '../../src/scorers/input-rows.ts';

/** Yields each source's sentences in one corpus split. */
export function* readCorpus(split: CorpusSplit): Generator<{ name: string; sentences: string[] }> {
  for (const name of readdirSync(getWorkPath('text', split))) {
    yield { name, sentences: readLines(getWorkPath('text', split, name)) };
  }
}

/** THUOCL counts documents of a far larger corpus than jieba's, so its counts are scaled down. */
const scaleDocumentCount = (documentCount: number): number => Math.min(300, 3 + documentCount / 2000);

/** Every word of jieba and THUOCL that is all Han, with its count. Other lists' licences may not allow redistribution. */
export function readWords(): Map<string, number> {
  const words = new Map<string, number>();
  for (const file of readdirSync(getDataPath('words')).filter((name) => /^(?:jieba|thuocl-.*)\.txt$/.test(name))) {
    for (const [word, listedCount] of readColumns(getDataPath('words', file))) {
      const count = file === 'jieba.txt' ? Number(listedCount) : scaleDocumentCount(Number(listedCount) || 0);
      if (word && [...word].every(isHan)) words.set(word, Math.max(count, words.get(word) ?? 0));
    }
  }
  return words;
}

/** Each genre's fraction of the training text. Laws and scripted dialogue are repetitive, so they are undersampled. */
const GENRE_RATIOS = {
  'news-crud': 0.5,
  'news-xinwenlianbo': 0.04,
  encyclopaedia: 0.1,
  essay: 0.11,
  dialogue: 0.08,
  tech: 0.07,
  legal: 0.04,
  everyday: 0.03,
  qa: 0.02,
  gov: 0.01,
};

/** Samples about `characterCount` characters from `split`, stratified by genre and without replacement. */
export function sampleCorpus(split: CorpusSplit, characterCount: number, random: Random): string[] {
  const sources = [...readCorpus(split)];
  return Object.entries(GENRE_RATIOS).flatMap(([genre, ratio]) => {
    const genreSentences = sources.filter(({ name }) => name.startsWith(genre)).flatMap(({ sentences }) => sentences);
    const availableCount = genreSentences.reduce((sum, sentence) => sum + sentence.length, 0);
    return genreSentences.filter(() => random.nextBoolean((characterCount * ratio) / availableCount));
  });
}
