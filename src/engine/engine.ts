import { LRUCache } from 'lru-cache';
import { splitIntoPassages, type Passage } from '../text/passages.ts';
import { extractProse } from '../formats/prose.ts';
import { findChineseSentences } from '../text/sentences.ts';
import type { CheckOptions } from '../core/api.ts';
import { BatchQueue } from './batch-queue.ts';
import { collectFindings, type Preferences } from './document/document.ts';
import type { Finding } from '../core/finding.ts';
import { assertCheckable, MAX_TEXT_LENGTH } from '../core/limits.ts';
import type { Model } from './model.ts';
import { scorePassages, type ScoredPassage } from './passage.ts';

/** The event loop gets a turn this often, so that an abort or another field's check is heard. */
const YIELD_INTERVAL_MS = 30;
/** The first partial result comes sooner than the rest: it holds what the user is looking at. */
const [FIRST_PARTIAL_DELAY_MS, PARTIAL_INTERVAL_MS] = [30, 300];
/** A partial result reads the whole document, so long ones are sent less often: at most this share of the time. */
const MAX_PARTIAL_TIME_RATIO = 0.05;

/** In characters. A large group sorts into batches with little padding, but an abort loses all of it. */
const [MIN_GROUP_LENGTH, MAX_GROUP_LENGTH] = [400, 1600];

const getTotalLength = (texts: Iterable<string>): number => [...texts].reduce((sum, text) => sum + text.length, 0);

/** Passages to score together. The first goes alone, so that it is answered at once; then groups grow. */
function* splitIntoGroups(texts: Iterable<string>): Generator<string[]> {
  let [group, length, targetLength]: [string[], number, number] = [[], 0, 1];
  for (const text of texts) {
    group.push(text);
    if ((length += text.length) < targetLength) continue;
    yield group;
    [group, length, targetLength] = [[], 0, Math.min(MAX_GROUP_LENGTH, Math.max(MIN_GROUP_LENGTH, 2 * targetLength))];
  }
  if (group.length > 0) yield group;
}

/** Text to findings, through a cache of scored passages. */
export class Engine {
  readonly model: Model;
  /** Large enough for the longest text, which would otherwise evict itself on every pass. */
  readonly #cache = new LRUCache<string, ScoredPassage>({
    maxSize: 2 * MAX_TEXT_LENGTH,
    sizeCalculation: (_, text) => text.length + 16,
  });
  readonly #batchQueue = new BatchQueue(
    (texts) => scorePassages(this.model, texts, () => this.#yieldToEventLoop()),
    MAX_GROUP_LENGTH,
  );
  #nextYieldTime = 0;

  constructor(model: Model) {
    this.model = model;
  }

  async check(
    text: string,
    preferences: Preferences,
    { signal, focus = 0, onPartial, format, rules, profile }: CheckOptions,
  ): Promise<Finding[]> {
    signal?.throwIfAborted();
    assertCheckable(text);
    const prose = await extractProse(text, format);
    const sentences = Array.from(findChineseSentences(prose.text), (sentence) => ({
      ...sentence,
      passages: splitIntoPassages(sentence),
    }));
    const scores = new Map<string, ScoredPassage>();
    const yieldToEventLoop = (): Promise<void> => this.#yieldToEventLoop(signal);
    const findings = async (): Promise<Finding[]> =>
      prose.mapFindings(
        await collectFindings(
          { text: prose.text, sentences, scores },
          { ...preferences, rules, profile },
          this.model.tables,
          yieldToEventLoop,
        ),
      );

    const loadCached = (text: string): boolean => {
      const cached = this.#cache.get(text);
      if (cached) scores.set(text, cached);
      return cached !== undefined;
    };
    const unscored = sentences.flatMap(({ passages }) => passages).filter(({ text }) => !loadCached(text));
    const origin = prose.getOffset(focus);
    const distance = ({ start, text }: Passage): number => Math.max(start - origin, origin - start - text.length);
    const queue = new Set(unscored.sort((a, b) => distance(a) - distance(b)).map(({ text }) => text));

    let remainingLength = getTotalLength(queue);
    const total = remainingLength + getTotalLength(scores.keys());
    let nextPartial = performance.now() + FIRST_PARTIAL_DELAY_MS;
    for (const group of splitIntoGroups(queue)) {
      const now = performance.now();
      if (onPartial && now >= nextPartial) {
        onPartial({ findings: await findings(), done: 1 - remainingLength / total });
        nextPartial = now + Math.max(PARTIAL_INTERVAL_MS, (performance.now() - now) / MAX_PARTIAL_TIME_RATIO);
      }
      // Another check may have scored some meanwhile. The rest are copied, because V8 would keep the
      // whole document alive for as long as a slice of it is cached.
      const uncached = structuredClone(group.filter((text) => !loadCached(text)));
      // A check that can be aborted shares no batch, because aborting it would fail the others.
      const scoring =
        signal || getTotalLength(uncached) >= MAX_GROUP_LENGTH / 2
          ? scorePassages(this.model, uncached, yieldToEventLoop)
          : this.#batchQueue.scorePassages(uncached);
      for (const scored of await scoring) {
        this.#cache.set(scored.text, scored);
        scores.set(scored.text, scored);
      }
      remainingLength -= getTotalLength(group);
    }
    const result = await findings();
    signal?.throwIfAborted();
    return result;
  }

  async #yieldToEventLoop(signal?: AbortSignal): Promise<void> {
    if (performance.now() >= this.#nextYieldTime) {
      await new Promise((resolve) => setTimeout(resolve));
      this.#nextYieldTime = performance.now() + YIELD_INTERVAL_MS;
    }
    signal?.throwIfAborted();
  }
}
