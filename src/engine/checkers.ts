import { getBackend, type Variant } from '../inference/session.ts';
import { asZhubiError, createDisposedError } from '../core/errors.ts';
import { getTotalBytes } from '../assets/manifest.ts';
import { ModelDirectory } from '../assets/model-directory.ts';
import type { Platform } from '../inference/platform.ts';
import type { Checker, CheckerInfo, Progress } from '../core/api.ts';
import { Dictionary } from './document/dictionary.ts';
import { DictionaryMatcher } from './document/dictionary-matcher.ts';
import { Engine } from './engine.ts';
import { loadModel, type Model } from './model.ts';
import { getShippedModelUrl, type Settings } from '../core/settings.ts';

type ProgressListener = (progress: Progress) => void;

interface SharedModel {
  initial: Promise<Engine>;
  complete: Promise<Engine>;
  /** One entry for each checker that is loading or open. */
  users: Set<{ onProgress: ProgressListener }>;
}

const describeModel = ({ name, network, encoderFailure }: Model, noAdapter?: string): CheckerInfo => ({
  model: name,
  backend: network ? getBackend(network.variant) : 'none',
  halfPrecision: network && network.variant !== 'wasm' ? network.variant === 'webgpu-half' : undefined,
  gpuFailure: network && (network.gpuFailure ?? noAdapter),
  encoderFailure,
});

/** Makes checkers. Those that ask for the same model share one copy of it, and one cache. */
export class Checkers {
  readonly #platform: Platform;
  readonly #models = new Map<string, SharedModel>();
  /** By URL, so that checkers that open together fetch a manifest once. */
  readonly #pendingDirectories = new Map<string, Promise<ModelDirectory>>();

  constructor(platform: Platform) {
    this.#platform = platform;
  }

  /** While an encoder downloads, `onFallback` gets a checker that has only the n-gram model. */
  async open(
    settings: Settings,
    onProgress?: ProgressListener,
    onFallback?: (checker: Checker) => void,
  ): Promise<Checker> {
    const dictionary = new Dictionary(settings.dictionary);
    const [{ directory, withheldBytes }, variant] = await Promise.all([
      this.#chooseDirectory(settings),
      this.#chooseVariant(settings),
    ]);
    const key = JSON.stringify([directory.url, variant, directory.manifest]);
    const shared = this.#models.get(key) ?? this.#load(directory, variant);
    this.#models.set(key, shared);

    // A listener's exception fails its own checker, and not the download that others share.
    const listenerFailure = Promise.withResolvers<never>();
    const user = {
      onProgress(progress: Progress): void {
        try {
          onProgress?.(progress);
        } catch (error) {
          listenerFailure.reject(error);
        }
      },
    };
    shared.users.add(user);
    const dispose = (): void => {
      if (!shared.users.delete(user) || shared.users.size > 0) return;
      this.#models.delete(key);
      shared.complete.then(({ model }) => model.network?.release()).catch(() => undefined);
    };
    const noAdapter = settings.backend === 'webgpu' && variant === 'wasm' ? 'there is no WebGPU adapter' : undefined;

    const createChecker = (engine: Engine, dictionaryMatcher: DictionaryMatcher): Checker => {
      const preferences = { threshold: engine.model.thresholds[settings.sensitivity], dictionary, dictionaryMatcher };
      return {
        get info(): CheckerInfo {
          return { ...describeModel(engine.model, noAdapter), withheldBytes };
        },
        async check(text, options) {
          if (!shared.users.has(user)) throw createDisposedError();
          return engine.check(text, preferences, options ?? {}).catch((error: unknown) => {
            options?.signal?.throwIfAborted();
            throw shared.users.has(user) ? asZhubiError(error) : createDisposedError();
          });
        },
        dispose,
      };
    };

    try {
      const initial = await Promise.race([listenerFailure.promise, shared.initial]);
      const dictionaryMatcher = await DictionaryMatcher.create(dictionary.words, initial.model.tables);
      if (onFallback && (await this.#needsEncoderDownload(directory)))
        onFallback(createChecker(initial, dictionaryMatcher));
      return createChecker(await Promise.race([listenerFailure.promise, shared.complete]), dictionaryMatcher);
    } catch (error) {
      dispose();
      throw asZhubiError(error);
    }
  }

  async #needsEncoderDownload(directory: ModelDirectory): Promise<boolean> {
    return this.#platform.store !== undefined && !(await directory.isStored());
  }

  #openDirectory(url: string): Promise<ModelDirectory> {
    const opening =
      this.#pendingDirectories.get(url) ??
      ModelDirectory.open(new URL(url), this.#platform).finally(() => this.#pendingDirectories.delete(url));
    this.#pendingDirectories.set(url, opening);
    return opening;
  }

  async #chooseDirectory({
    model,
    assets,
    download,
  }: Settings): Promise<{ directory: ModelDirectory; withheldBytes?: number }> {
    const directory = await this.#openDirectory(model);
    if (download !== 'ask' || !(await this.#needsEncoderDownload(directory))) return { directory };
    return {
      directory: await this.#openDirectory(getShippedModelUrl('lite', assets)),
      withheldBytes: getTotalBytes(directory.manifest),
    };
  }

  async #chooseVariant({ backend }: Settings): Promise<Variant> {
    const gpu = backend === 'wasm' ? undefined : await this.#platform.detectGpu();
    // A software adapter is far slower than WASM, so only an explicit request gets it.
    if (!gpu || !(gpu.isHardware || backend === 'webgpu')) return 'wasm';
    return gpu.hasHalfPrecision ? 'webgpu-half' : 'webgpu';
  }

  #load({ url, manifest }: ModelDirectory, variant: Variant): SharedModel {
    const users: SharedModel['users'] = new Set();
    // Each load counts its own progress.
    const directory = new ModelDirectory(url, manifest, this.#platform);
    directory.onProgress = (progress): void => users.forEach((user) => user.onProgress(progress));
    const models = loadModel({ directory, platform: this.#platform }, variant);
    const [initial, complete] = [models.initial, models.complete].map(async (model) => new Engine(await model));
    // Its users see a failure when they come to await it.
    for (const engine of [initial, complete]) engine.catch(() => undefined);
    return { users, initial, complete };
  }
}
