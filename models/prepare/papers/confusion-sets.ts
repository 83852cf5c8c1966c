// The papers' own confusion sets, as a list of vocabulary ids for each id.
import { getDataPath, readVocabulary, readColumns } from '../files.ts';

export const vocabulary = readVocabulary();

function readSet(name: string): number[][] {
  const candidatesByToken = new Map(
    readColumns(getDataPath('characters', `confusion-${name}.tsv`)) as [string, string][],
  );
  return vocabulary.tokens.map((token, tokenId) =>
    [...new Set(vocabulary.getIds([...(candidatesByToken.get(token) ?? '')]))].filter(
      (id) => id !== tokenId && vocabulary.syllables[id],
    ),
  );
}

export const attentiveSet = readSet('ccit-candidates');
export const contrastiveSet = readSet('wang271k');

/** The attentive checkers' candidates. Their paper's set alone covers about 20% of SIGHAN's training errors. */
export const combinedSet = attentiveSet.map((ids, id) => [...new Set([...ids, ...contrastiveSet[id]])]);

/** The error rates of the attentive paper's test texts. */
export const ERROR_RATES = [0.001, 0.005, 0.01, 0.02];
