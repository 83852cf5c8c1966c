import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { createQuery, type EncoderResult } from '../../src/scorers/encoder/features.ts';
import { runEncoder, type Query, type EncoderOutput } from '../../src/scorers/encoder/inference.ts';
import { scoreByNgrams } from '../../src/scorers/ngram/features.ts';
import { Ranker, type RankerFile } from '../../src/scorers/ranker.ts';
import type { Tables } from '../../src/scorers/tables.ts';
import type { Session } from '../../src/inference/session.ts';
import { readLines, readJsonAsset, getAssetPath, getWorkPath } from './files.ts';
import { GATES, openEncoder } from './manifests.ts';

export const readRanker = (name: string): Ranker => new Ranker(readJsonAsset<RankerFile>(name));
export const ngramRanker = readRanker('lite/ranker');

type CacheEntry = [errorLogits: number[], choices: [id: number, logOdds: number][], combinedLogOdds: number][];

const round = (value: number): number => Number(value.toFixed(3));
const getCacheKey = (query: Query): string => `${query.ids.join()} ${crc32(JSON.stringify(query))}`;

/** An exported encoder with an on-disk output cache, because inference dominates the time to train a ranker. */
class CachedEncoder {
  readonly #directory: string;
  readonly #path: string;
  readonly #cache: Map<string, CacheEntry>;
  #session?: Session;

  constructor(directory: string) {
    this.#directory = directory;
    const version = crc32(JSON.stringify(GATES), crc32(readFileSync(`${directory}/adapters.bin`)));
    mkdirSync(getWorkPath('ranker'), { recursive: true });
    this.#path = getWorkPath('ranker', `encoder-outputs-${version}.jsonl`);
    const lines = existsSync(this.#path) ? readLines(this.#path) : [];
    this.#cache = new Map(lines.map((line) => JSON.parse(line) as [string, CacheEntry]));
  }

  async run(queries: Query[], tables: Tables): Promise<EncoderOutput[][]> {
    const uncached = queries.filter((query) => !this.#cache.has(getCacheKey(query)));
    const results = uncached.length
      ? await runEncoder((this.#session ??= await openEncoder(this.#directory)), tables, GATES, uncached)
      : [];
    results.forEach((outputs, i) => {
      const entry: CacheEntry = outputs.map(({ errorLogits, choices, combinedLogOdds }) => [
        errorLogits.map(round),
        choices.map(({ candidate, logOdds }) => [candidate.id, round(logOdds)]),
        round(combinedLogOdds),
      ]);
      this.#cache.set(getCacheKey(uncached[i]), entry);
      appendFileSync(this.#path, `${JSON.stringify([getCacheKey(uncached[i]), entry])}\n`);
    });
    return queries.map((query) =>
      this.#cache.get(getCacheKey(query))!.map(([errorLogits, choices, combinedLogOdds], position): EncoderOutput => ({
        errorLogits,
        choices: choices.map(([id, logOdds]) => ({
          candidate: tables.confusion.getCandidate(query.ids[position], id),
          logOdds,
        })),
        combinedLogOdds,
      })),
    );
  }
}

const encoders = new Map<number | undefined, CachedEncoder>();

/** Uses the encoder of `fold`, or the standard model's if `fold` is undefined. */
export async function computeEncoderFeatures(
  sentences: number[][],
  tables: Tables,
  fold?: number,
): Promise<EncoderResult[]> {
  const directory = fold === undefined ? getAssetPath('standard') : getWorkPath(`fold-${fold}`, 'exported');
  const encoder = encoders.get(fold) ?? new CachedEncoder(directory);
  encoders.set(fold, encoder);
  const ngramResults = sentences.map((ids) => scoreByNgrams(ids, tables, ngramRanker));
  const outputs = await encoder.run(ngramResults.map(createQuery), tables);
  return ngramResults.map((sentence, i) => ({ ...sentence, outputs: outputs[i] }));
}
