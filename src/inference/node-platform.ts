import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { promisify } from 'node:util';
import { constants, gunzip } from 'node:zlib';
import { download, getUncompressedSize } from '../assets/download.ts';
import { MAX_THREAD_COUNT, type Platform } from './platform.ts';

/** In bytes, for a container's limit. */
const MIN_MEMORY_BYTES = 600e6;

export const nodePlatform: Platform = {
  read: (url, onBytes) => (url.protocol === 'file:' ? readFile(url) : download(url, onBytes)),
  sha256: (bytes) => createHash('sha256').update(bytes).digest('hex'),
  // With one chunk, zlib decompresses the whole file on the thread pool, beside the rest of the start-up.
  gunzip: (compressed) =>
    promisify(gunzip)(compressed, {
      chunkSize: Math.max(constants.Z_DEFAULT_CHUNK, getUncompressedSize(compressed) + 1),
    }),
  detectGpu: () => Promise.resolve(undefined),
  isShortOfMemory: () => (process.constrainedMemory() || Infinity) < MIN_MEMORY_BYTES,
  async loadRuntime() {
    // In Node this is the WASM build that reads its files from disk; `/wasm` would fetch them.
    const ort = await import('onnxruntime-web');
    ort.env.wasm.numThreads ||= Math.min(availableParallelism(), MAX_THREAD_COUNT);
    return { InferenceSession: ort.InferenceSession, Tensor: ort.Tensor, threads: ort.env.wasm.numThreads };
  },
};
