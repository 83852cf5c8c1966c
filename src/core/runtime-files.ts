/**
 * The onnxruntime build for each back end. The asset directory holds `runtime/NAME.mjs` and
 * `runtime/NAME.wasm.bin`, gzipped because some hosts refuse a file as large as the plain one.
 */
export const RUNTIME_NAMES = { wasm: 'ort-wasm-simd-threaded', webgpu: 'ort-wasm-simd-threaded.asyncify' };
