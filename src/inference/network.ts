import { getErrorMessage, ZhubiError } from '../core/errors.ts';
import type { EncoderManifest } from '../assets/manifest.ts';
import { Session, type LoadContext, type Variant } from './session.ts';

/** Yields to the event loop if that is due, and throws if the check was aborted. */
export type YieldToEventLoop = () => Promise<void>;
/** Returns logits for `text`, to compare with the manifest's. */
export type SelfTest = (session: Session, text: string) => Promise<number[]>;

/** In mean absolute logits. Correct backends differ by well under half of this. */
const SELF_TEST_TOLERANCE = 1.5;

/** A neural network on a backend that passed the self-test. A failing GPU gives way to WASM. */
export class Network {
  /** Why WebGPU is not in use, if it was tried. */
  gpuFailure?: string;
  variant: Variant = 'wasm';
  readonly manifest: EncoderManifest;
  readonly #context: LoadContext;
  readonly #selfTest: SelfTest;
  #session: Promise<Session>;

  private constructor(context: LoadContext, manifest: EncoderManifest, selfTest: SelfTest, variant: Variant) {
    this.manifest = manifest;
    this.#context = context;
    this.#selfTest = selfTest;
    this.#session = this.#open(variant);
  }

  static async load(
    context: LoadContext,
    manifest: EncoderManifest,
    selfTest: SelfTest,
    variant: Variant,
  ): Promise<Network> {
    const lacksHalfPrecision = variant === 'webgpu-half' && !context.directory.hasFile(`graph-${variant}`);
    const network = new Network(context, manifest, selfTest, lacksHalfPrecision ? 'webgpu' : variant);
    await network.#session;
    return network;
  }

  /** Repeats `job` on WASM if it fails on the GPU. */
  async run<T>(job: (session: Session) => Promise<T>, yieldToEventLoop: YieldToEventLoop): Promise<T> {
    const opening = this.#session;
    const session = await opening;
    try {
      return await job(session);
    } catch (error) {
      await yieldToEventLoop(); // Rethrows an abort, which is not a GPU failure.
      if (session.backend === 'wasm') throw error;
      if (this.#session === opening) {
        session.release();
        this.#session = this.#fallBackToWasm(error);
      }
      return this.run(job, yieldToEventLoop);
    }
  }

  release(): void {
    this.#session.then((session) => session.release()).catch(() => undefined);
  }

  async #open(variant: Variant): Promise<Session> {
    const { text, expected } = this.manifest.selfTest;
    let session: Session | undefined;
    try {
      session = await Session.open(this.#context, this.manifest.weights, variant);
      const actual = await this.#selfTest(session, text);
      const meanError = expected.reduce((sum, logit, i) => sum + Math.abs(logit - actual[i]), 0) / expected.length;
      if (!(meanError <= SELF_TEST_TOLERANCE)) {
        const problem = `The ${session.backend} backend failed its self-test: logits differ by ${meanError.toFixed(2)}.`;
        throw new ZhubiError('runtime', `${problem} Update the browser or Node.`);
      }
      this.variant = variant;
      return session;
    } catch (error) {
      session?.release();
      const code = error instanceof ZhubiError ? error.code : undefined;
      // Corrupt weights would fail on WASM too, after a second download.
      if (variant === 'wasm' || code === 'model') throw error;
      return variant === 'webgpu-half' && code !== 'download' ? this.#open('webgpu') : this.#fallBackToWasm(error);
    }
  }

  #fallBackToWasm(error: unknown): Promise<Session> {
    this.gpuFailure = getErrorMessage(error);
    return this.#open('wasm');
  }
}
