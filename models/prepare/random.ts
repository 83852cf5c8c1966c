import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

/** A seeded generator, which makes the scripts' output reproducible. */
export class Random {
  readonly #generator: ReturnType<typeof xoroshiro128plus>;

  constructor(seed: number) {
    this.#generator = xoroshiro128plus(seed);
    this.#generator.jump();
  }

  nextFloat(min = 0, max = 1): number {
    return min + (max - min) * uniformFloat64(this.#generator);
  }

  nextBoolean(probability: number): boolean {
    return this.nextFloat() < probability;
  }

  pickWeighted<T>(items: readonly T[], getWeight: (item: T) => number): T | undefined {
    const weights = items.map(getWeight);
    let remainingWeight = this.nextFloat(
      0,
      weights.reduce((sum, weight) => sum + weight, 0),
    );
    return items.find((_, i) => (remainingWeight -= weights[i]) < 0);
  }
}
