// The shipped engine and tables over a given scorer, so that a result depends on no network.
import { tables } from '../../models/prepare/tables.ts';
import { DictionaryMatcher } from '../../src/engine/document/dictionary-matcher.ts';
import { Dictionary } from '../../src/engine/document/dictionary.ts';
import { Engine } from '../../src/engine/engine.ts';
import { groupEdits } from '../../src/scorers/edit.ts';

const THRESHOLDS = { low: 0.9, normal: 0.7, high: 0.3 };

/** Returns a `check` function. `listEdits` maps a sentence's token ids to its edits, in order. */
export async function createEngineCheck(listEdits) {
  const score = async (sentences) => sentences.map(listEdits);
  const engine = new Engine({ tables, thresholds: THRESHOLDS, score, select: (_, edits) => groupEdits(edits) });
  const dictionaryMatcher = await DictionaryMatcher.create([], tables);
  const preferences = { threshold: THRESHOLDS.normal, dictionary: new Dictionary([]), dictionaryMatcher };
  return (text, options = {}) => engine.check(text, preferences, options);
}
