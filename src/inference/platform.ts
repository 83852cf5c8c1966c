import type { InferenceSession, Tensor } from 'onnxruntime-web';
import type { Files } from '../assets/files.ts';
import type { Backend } from '../core/api.ts';

/** The part of an onnxruntime build that we use, ready to make sessions. */
export interface Runtime {
  InferenceSession: typeof InferenceSession;
  Tensor: typeof Tensor;
  /** How many it computes on, on the CPU. */
  threads: number;
  /** Resolves, with the reason, if the GPU is taken away. */
  lost?: () => Promise<string>;
}

/** All that differs between a browser's worker and Node. */
export interface Platform extends Files {
  detectGpu(): Promise<{ isHardware: boolean; hasHalfPrecision: boolean } | undefined>;
  /** Whether loading an encoder would likely get the process killed, without an error to catch. */
  isShortOfMemory(): boolean;
  loadRuntime(backend: Backend): Promise<Runtime>;
}

/** More threads than this gain little on one batch. */
export const MAX_THREAD_COUNT = 8;
