import type { ScoredPassage } from './passage.ts';

interface Request extends PromiseWithResolvers<ScoredPassage[]> {
  texts: string[];
}

/** Merges the small groups of concurrent checks, so that many short texts are batched like one long text. */
export class BatchQueue {
  readonly #scorePassages: (texts: string[]) => Promise<ScoredPassage[]>;
  readonly #targetLength: number;
  readonly #requests: Request[] = [];
  #isRunning = false;

  /** A batch takes requests until it has `targetLength` characters. */
  constructor(scorePassages: (texts: string[]) => Promise<ScoredPassage[]>, targetLength: number) {
    this.#scorePassages = scorePassages;
    this.#targetLength = targetLength;
  }

  scorePassages(texts: string[]): Promise<ScoredPassage[]> {
    const request = { texts, ...Promise.withResolvers<ScoredPassage[]>() };
    this.#requests.push(request);
    if (!this.#isRunning) void this.#runBatches();
    return request.promise;
  }

  async #runBatches(): Promise<void> {
    this.#isRunning = true;
    while (this.#requests.length > 0) {
      let length = 0;
      const lastIndex = this.#requests.findIndex(
        ({ texts }) => (length += texts.join('').length) >= this.#targetLength,
      );
      const batch = this.#requests.splice(0, lastIndex < 0 ? Infinity : lastIndex + 1);
      try {
        const scored = await this.#scorePassages([...new Set(batch.flatMap(({ texts }) => texts))]);
        const scoredByText = new Map(scored.map((passage) => [passage.text, passage]));
        for (const { texts, resolve } of batch) resolve(texts.map((text) => scoredByText.get(text)!));
      } catch (error) {
        for (const { reject } of batch) reject(error);
      }
    }
    this.#isRunning = false;
  }
}
