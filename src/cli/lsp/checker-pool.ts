import type { Checker } from '../../core/api.ts';
import { loadCheckers } from '../load-checker.ts';
import type { Project } from '../project.ts';

/** Keeps one checker for each open document. Checkers with the same options are shared. */
export class CheckerPool {
  readonly #checkers = new Map<string, Promise<Checker>>();
  readonly #keysByUri = new Map<string, string>();

  /** A checker whose options no document has any longer is disposed, after the new one holds their model. */
  async getChecker(uri: string, { checkerOptions }: Project): Promise<Checker> {
    const key = JSON.stringify(checkerOptions);
    this.#keysByUri.set(uri, key);
    const loading = this.#checkers.get(key) ?? loadCheckers([checkerOptions]).then(([checker]) => checker);
    this.#checkers.set(key, loading);
    const checker = await loading.catch((error: unknown) => {
      this.#checkers.delete(key);
      throw error;
    });
    const keysInUse = new Set(this.#keysByUri.values());
    for (const [otherKey, other] of this.#checkers) {
      if (keysInUse.has(otherKey)) continue;
      this.#checkers.delete(otherKey);
      other.then((unused) => unused.dispose()).catch(() => undefined);
    }
    return checker;
  }

  /** The checker stays loaded for the next document. */
  releaseDocument(uri: string): void {
    this.#keysByUri.delete(uri);
  }
}
