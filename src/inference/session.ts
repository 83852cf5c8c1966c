import type { InferenceSession } from 'onnxruntime-web';
import type { ModelDirectory } from '../assets/model-directory.ts';
import type { Backend } from '../core/api.ts';
import type { Platform, Runtime } from './platform.ts';
import { RunQueue } from './run-queue.ts';
import { loadWeights } from './weights.ts';

export type Feeds = Record<string, { data: Int32Array | Float32Array; shape: number[] }>;
/** The int64 outputs, which are token ids, are converted to floats. */
export type Outputs = Record<string, Float32Array>;

/** A network's graph comes in one variant for each backend and precision. */
export const VARIANTS = ['wasm', 'webgpu', 'webgpu-half'] as const;
export type Variant = (typeof VARIANTS)[number];
export const getBackend = (variant: Variant): Backend => (variant === 'wasm' ? 'wasm' : 'webgpu');

/** What a network is loaded from, and onto. */
export interface LoadContext {
  directory: ModelDirectory;
  platform: Platform;
}

/** Session creation never settles if the GPU device hangs or is lost during it. */
const GPU_CREATION_TIMEOUT_MS = 60_000;
/** Each backend has its own onnxruntime build, so a stalled GPU does not block the fallback. */
const queues: Record<Backend, RunQueue> = { wasm: new RunQueue(), webgpu: new RunQueue() };

/** A network's graph, on one backend. */
export class Session {
  readonly backend: Backend;
  readonly #runtime: Runtime;
  readonly #graph: InferenceSession;
  #deviceLoss?: Error;
  #rejectRun?: (error: Error) => void;

  private constructor(backend: Backend, runtime: Runtime, graph: InferenceSession) {
    this.#graph = graph;
    this.backend = backend;
    this.#runtime = runtime;
  }

  static async open({ directory, platform }: LoadContext, weights: string[], variant: Variant): Promise<Session> {
    const backend = getBackend(variant);
    const [loadingRuntime, queue] = [platform.loadRuntime(backend), queues[backend]];
    const variants = VARIANTS.filter((name) => name === variant || directory.hasFile(`graph-${name}`));
    const [runtime, graphs, externalData] = await Promise.all([
      loadingRuntime,
      // The other variants' graphs are tiny, and with them in the store a fallback needs no download.
      Promise.all(variants.map((name) => directory.readBytes(`graph-${name}`))),
      loadWeights(directory, weights, loadingRuntime, queue),
    ]);
    const options = {
      // One provider only: given a list, onnxruntime falls back without reporting it.
      executionProviders: [backend],
      externalData,
      // With this, a GPU's weights are dequantized once, at load, instead of on every run.
      extra: { session: { disable_quant_qdq: '1' } },
      // The graphs are already fused, so further optimization would only delay the start.
      graphOptimizationLevel: 'basic',
      logSeverityLevel: 3,
    } as const;
    const create = (): Promise<InferenceSession> =>
      runtime.InferenceSession.create(graphs[variants.indexOf(variant)], options);
    const graph = await queue.runExclusive(create, backend === 'webgpu' ? GPU_CREATION_TIMEOUT_MS : undefined);
    const session = new Session(backend, runtime, graph);
    // Frees the weights now: the next garbage collection may be far off.
    for (const { data } of options.externalData) data.buffer.transfer(0);
    void runtime.lost?.().then((reason) => {
      session.#deviceLoss = new Error(`the GPU device was lost: ${reason}`);
      // A run on a lost device may never settle.
      session.#rejectRun?.(session.#deviceLoss);
    });
    return session;
  }

  /** Large enough to amortize a call's fixed cost, and small enough that a keystroke does not wait long behind it. */
  get maxBatchRows(): number {
    return this.backend === 'wasm' && this.#runtime.threads === 1 ? 256 : 512;
  }

  /** The graph takes the feeds that it needs. */
  async run(feeds: Feeds): Promise<Outputs> {
    const graph = this.#graph;
    const inputs = graph.inputNames.map((name) => {
      const { data, shape } = feeds[name];
      return [name, new this.#runtime.Tensor(data instanceof Int32Array ? 'int32' : 'float32', data, shape)] as const;
    });
    const tensors = await queues[this.backend].runExclusive(
      () =>
        new Promise<InferenceSession.ReturnType>((resolve, reject) => {
          if (this.#deviceLoss) throw this.#deviceLoss;
          this.#rejectRun = reject;
          graph.run(Object.fromEntries(inputs)).then(resolve, reject);
        }),
    );
    const outputs: Outputs = {};
    for (const [name, { data }] of Object.entries(tensors)) {
      outputs[name] = data instanceof Float32Array ? data : Float32Array.from(data as Iterable<unknown>, Number);
      if (!outputs[name].every(Number.isFinite)) throw new Error(`output "${name}" is not finite`);
    }
    return outputs;
  }

  /** A session on a lost device cannot be freed. */
  release(): void {
    queues[this.backend].runExclusive(async () => this.#deviceLoss ?? this.#graph.release()).catch(() => undefined);
  }
}
