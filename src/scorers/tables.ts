import { Confusion, type ConfusionFile } from './confusion/confusion.ts';
import { NGrams } from './ngram/ngrams.ts';
import { Lexicon } from './lexicon/lexicon.ts';
import { TraditionalUsage, type TraditionalFile } from './lexicon/traditional-usage.ts';
import { decodeTrie } from './lexicon/trie-file.ts';
import type { ModelDirectory } from '../assets/model-directory.ts';
import { Vocabulary, type VocabularyFile } from '../text/vocabulary.ts';
import { Phrases, type PhraseFile } from './lexicon/phrases.ts';

/** What every model knows about characters and words. */
export interface Tables {
  vocabulary: Vocabulary;
  confusion: Confusion;
  ngrams: NGrams;
  lexicon: Lexicon;
  phrases: Phrases;
  traditional: TraditionalUsage;
}

export async function loadTables(directory: Pick<ModelDirectory, 'readBytes' | 'readJson'>): Promise<Tables> {
  const [vocabulary, confusionFile, ngrams, lexicon, traditional, phraseFile] = await Promise.all([
    directory.readJson<VocabularyFile>('vocabulary').then((file) => new Vocabulary(file)),
    directory.readJson<ConfusionFile>('confusion'),
    directory.readBytes('ngrams').then((bytes) => new NGrams(decodeTrie(bytes))),
    directory.readBytes('lexicon').then((bytes) => new Lexicon(decodeTrie(bytes))),
    directory.readJson<TraditionalFile>('traditional').then((file) => new TraditionalUsage(file)),
    directory.readJson<PhraseFile>('phrases'),
  ]);
  const confusion = new Confusion(confusionFile, vocabulary.embeddedCount);
  return {
    vocabulary,
    confusion,
    ngrams,
    lexicon,
    traditional,
    phrases: new Phrases(phraseFile, vocabulary, confusion),
  };
}
