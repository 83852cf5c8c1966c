// The baseline, as in other in-browser checkers: BERT-base int8 on one WASM thread, a sentence a call.
import { Tokenizer } from '/tokenizers/tokenizers.min.mjs';
import * as ort from '/ort/ort.wasm.min.mjs';

const MAX_LENGTH = 512;
ort.env.wasm.numThreads = 1;

async function fetchCached(name) {
  const [cache, url] = [await caches.open('baseline'), `/baseline/${name}`];
  if (!(await cache.match(url))) await cache.add(url);
  return cache.match(url);
}

const fetchJson = async (name) => (await fetchCached(name)).json();
const tokenizer = Promise.all(['tokenizer.json', 'tokenizer_config.json'].map(fetchJson)).then(
  (files) => new Tokenizer(...files),
);
const session = fetchCached('model.onnx').then(async (file) => ort.InferenceSession.create(await file.arrayBuffer()));
const createRowTensor = (numbers) => new ort.Tensor('int32', Int32Array.from(numbers), [1, numbers.length]);

async function runInference(sentences) {
  for (const sentence of sentences) {
    const { ids } = (await tokenizer).encode(sentence);
    for (let start = 0; start < ids.length; start += MAX_LENGTH) {
      const part = ids.slice(start, start + MAX_LENGTH);
      await (await session).run({ tokens: createRowTensor(part), position_ids: createRowTensor([...part.keys()]) });
    }
  }
}

onmessage = ({ data }) => runInference(data).then(() => postMessage('done'), reportError);
