/** Null if the browser has no WebGPU, or grants no adapter. */
export const requestGpuAdapter = async (): Promise<GPUAdapter | null> =>
  'gpu' in navigator ? await navigator.gpu.requestAdapter().catch(() => null) : null;
