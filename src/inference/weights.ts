// The encoder's weights as its graphs read them: each frozen matrix with its adapter merged in.
import type { InferenceSession, Tensor } from 'onnxruntime-web';
import type { Bytes } from '../assets/files.ts';
import type { RunQueue } from './run-queue.ts';
import type { ModelDirectory } from '../assets/model-directory.ts';
import type { Runtime } from './platform.ts';

interface Weights {
  path: string;
  data: Bytes;
}

type Header = Record<string, { dtype: string; shape: number[]; data_offsets: [number, number] }>;

/** The int8 and float32 tensors of a safetensors file, as views of its bytes. */
function readTensors({ buffer, byteOffset }: Bytes, { Tensor }: Runtime): Map<string, Tensor> {
  const headerLength = new DataView(buffer, byteOffset).getUint32(0, true);
  const header = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, byteOffset + 8, headerLength))) as Header;
  const tensors = new Map<string, Tensor>();
  for (const [
    name,
    {
      dtype,
      shape,
      data_offsets: [start, end],
    },
  ] of Object.entries(header)) {
    const at = byteOffset + 8 + headerLength + start;
    if (dtype === 'I8') tensors.set(name, new Tensor(new Int8Array(buffer, at, end - start), shape));
    if (dtype === 'F32') tensors.set(name, new Tensor(new Float32Array(buffer, at, (end - start) / 4), shape));
  }
  return tensors;
}

/** In place, so that the offsets in the graphs still hold. */
async function mergeAdapters(
  frozen: Map<string, Tensor>,
  adapters: Map<string, Tensor>,
  session: InferenceSession,
  queue: RunQueue,
): Promise<void> {
  for (const matrix of [...frozen.keys()].flatMap((name) => name.match(/.*(?=\.levels$)/) ?? [])) {
    if (!adapters.has(`${matrix}.up.levels`)) continue;
    const find = (part: string): Tensor => (frozen.get(`${matrix}.${part}`) ?? adapters.get(`${matrix}.${part}`))!;
    const feeds = Object.fromEntries(session.inputNames.map((part) => [part, find(part)]));
    const merged = await queue.runExclusive(() => session.run(feeds));
    for (const part of ['levels', 'scale'])
      (feeds[part].data as Float32Array).set(merged[`merged.${part}`].data as Float32Array);
  }
}

/** `names` are the frozen files. A browser keeps the merged ones, and starts faster from them. */
export async function loadWeights(
  directory: ModelDirectory,
  names: string[],
  loadingRuntime: Promise<Runtime>,
  queue: RunQueue,
): Promise<Weights[]> {
  if (!directory.hasFile('adapters')) {
    return Promise.all(names.map(async (name) => ({ path: `${name}.bin`, data: await directory.readBytes(name) })));
  }
  const common = Promise.all([directory.readBytes('adapters'), directory.readBytes('graph-merge'), loadingRuntime]);
  const mergeFile = async (name: string): Promise<Bytes> => {
    const [frozen, [adapters, graph, runtime]] = await Promise.all([directory.readBytes(name), common]);
    const options = { executionProviders: ['wasm'], logSeverityLevel: 3 } as const;
    const session = await queue.runExclusive(() => runtime.InferenceSession.create(graph, options));
    await mergeAdapters(readTensors(frozen, runtime), readTensors(adapters, runtime), session, queue).finally(() =>
      queue.runExclusive(() => session.release()),
    );
    return frozen;
  };
  // One after another: each passes through several copies on its way.
  const loadFiles = async (): Promise<Weights[]> => {
    const files: Weights[] = [];
    for (const name of names) {
      const data = await directory.readDerived([name, 'adapters', 'graph-merge'], () => mergeFile(name));
      files.push({ path: `${name}.bin`, data });
    }
    return files;
  };
  const [files, [adapters]] = await Promise.all([loadFiles(), common]);
  return [...files, { path: 'adapters.bin', data: adapters }];
}
