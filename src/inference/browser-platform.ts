import type { Backend } from '../core/api.ts';
import { browserFiles } from '../assets/browser-files.ts';
import { requestGpuAdapter } from './gpu-adapter.ts';
import { MAX_THREAD_COUNT, type Platform, type Runtime } from './platform.ts';
import { RUNTIME_NAMES } from '../core/runtime-files.ts';
import { loadFile } from '../assets/stored-file.ts';

/** Tries what onnxruntime will: under a policy that forbids it, that would fail outright instead of using one thread. */
async function mayStartThreads(module: URL): Promise<boolean> {
  if (!crossOriginIsolated) return false;
  const url =
    module.origin === location.origin ? module.href : URL.createObjectURL(new Blob([], { type: 'text/javascript' }));
  try {
    await import(/* @vite-ignore */ url);
    new Worker(url, { type: 'module' }).terminate();
    return true;
  } catch {
    return false;
  }
}

/** Leaves a core to the page, except out of two, where that would halve the speed. */
const getThreadCount = (coreCount: number): number =>
  Math.min(MAX_THREAD_COUNT, coreCount > 2 ? coreCount - 1 : coreCount);

async function loadRuntime(backend: Backend, script: string): Promise<Runtime> {
  const [ort, binary] = await Promise.all([
    backend === 'webgpu' ? import('onnxruntime-web/webgpu') : import('onnxruntime-web/wasm'),
    loadFile(browserFiles, ZHUBI_RUNTIME_BINARIES[backend], script),
  ]);
  ort.env.wasm.wasmBinary = binary;
  const module = new URL(`runtime/${RUNTIME_NAMES[backend]}.mjs`, script);
  ort.env.wasm.wasmPaths = { mjs: module.href };
  const threaded = backend === 'wasm' && (await mayStartThreads(module));
  const threads = threaded ? getThreadCount(navigator.hardwareConcurrency) : 1;
  ort.env.wasm.numThreads = threads;
  const lost = async (): Promise<string> => (await (await ort.env.webgpu.device).lost).message;
  return {
    InferenceSession: ort.InferenceSession,
    Tensor: ort.Tensor,
    threads,
    lost: backend === 'webgpu' ? lost : undefined,
  };
}

/** `script` is the URL of a file at the top of the asset directory. */
export const browserPlatform = (script: string): Platform => ({
  ...browserFiles,
  async detectGpu() {
    const adapter = await requestGpuAdapter();
    if (!adapter) return undefined;
    // An adapter without `info` predates the WebGPU that onnxruntime needs.
    if (!('info' in adapter)) return undefined;
    return { isHardware: !adapter.info.isFallbackAdapter, hasHalfPrecision: adapter.features.has('shader-f16') };
  },
  // In gigabytes, where the browser tells.
  isShortOfMemory: () => ((navigator as { deviceMemory?: number }).deviceMemory ?? Infinity) <= 1,
  loadRuntime: (backend) => loadRuntime(backend, script),
});
