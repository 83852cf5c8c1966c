// Headless Chromium's WebGPU is real, but runs in software: these tests are slow, so their texts are short.
import { expect, it } from 'vitest';
import { WEBGPU_ARGUMENTS } from '../support/browser.ts';
import { importLibrary, useHost } from '../support/host.ts';
import { createSmallStandard } from '../support/model-files.ts';
import { createWorkerRoutes } from '../support/site.ts';
import { formatFinding } from '../support/texts.ts';

const host = useHost('chrome', WEBGPU_ARGUMENTS);
const SLOW = { timeout: 900_000 };

async function open(prelude, routes = {}) {
  const page = await host('', { library: { routes: { ...routes, ...createWorkerRoutes(prelude) } } });
  const zhubi = await importLibrary(page);
  const create = async (options) => {
    const checker = await zhubi.evaluateHandle((module, parameters) => module.createChecker(parameters), options);
    return {
      info: () => checker.evaluate(({ info }) => info),
      check: (text) => checker.evaluate((one, parameters) => one.check(parameters), text),
    };
  };
  return { create, inWorker: (run) => page.workers()[0].evaluate(run) };
}

/** Passes the adapter off as hardware with half precision, which its device then lacks, and records what the GPU is asked to do. */
function watchGpu() {
  const observeCalls = (prototype, name, listener) => {
    const original = prototype[name];
    prototype[name] = function (...parameters) {
      const result = original.apply(this, parameters);
      listener.call(this, result, ...parameters);
      return result;
    };
  };
  Object.defineProperty(GPUAdapterInfo.prototype, 'isFallbackAdapter', { value: false });
  self.work = { programs: [], readBacks: 0 };
  GPUSupportedFeatures.prototype.has = function (name) {
    return name === 'shader-f16' || [...this].includes(name);
  };
  const { requestDevice } = GPUAdapter.prototype;
  GPUAdapter.prototype.requestDevice = function (descriptor) {
    const requiredFeatures = [...descriptor.requiredFeatures].filter((name) => name !== 'shader-f16');
    return (self.device = requestDevice.call(this, { ...descriptor, requiredFeatures }));
  };
  // The first session to be parameters up is the one in half precision.
  let allocated = 0;
  observeCalls(
    GPUDevice.prototype,
    'createBuffer',
    ({ size, usage }) => (allocated += usage & GPUBufferUsage.STORAGE ? size : 0),
  );
  observeCalls(GPUBuffer.prototype, 'destroy', function () {
    if (this.usage & GPUBufferUsage.STORAGE) self.halfPrecisionBytes ??= allocated;
  });
  const names = new WeakMap();
  for (const method of ['createComputePipeline', 'createComputePipelineAsync']) {
    observeCalls(GPUDevice.prototype, method, (created, { compute }) =>
      created.then
        ? created.then((pipeline) => names.set(pipeline, compute.module.label))
        : names.set(created, compute.module.label),
    );
  }
  observeCalls(GPUComputePassEncoder.prototype, 'setPipeline', (_, pipeline) =>
    self.work.programs.push(names.get(pipeline)),
  );
  observeCalls(GPUBuffer.prototype, 'mapAsync', () => self.work.readBacks++);
}

it('runs on a hardware adapter, finds what WASM finds, and goes on when the device is lost', SLOW, async () => {
  const { create, inWorker } = await open(watchGpu);
  const [gpu, wasm] = [await create({}), await create({ backend: 'wasm' })];
  expect([(await gpu.info()).backend, (await wasm.info()).backend]).toEqual(['webgpu', 'wasm']);
  expect((await gpu.info()).halfPrecision).toBe(false);
  const bytes = await inWorker(() => self.halfPrecisionBytes);
  expect([bytes > 150e6, bytes < 210e6], String(bytes)).toEqual([true, true]);

  await inWorker(() => (self.work = { programs: [], readBacks: 0 }));
  const text = '即然来了，就别想那个问提';
  const [onGpu, onWasm] = [await gpu.check(text), await wasm.check(text)];
  expect([onGpu.map(formatFinding), onWasm.map(formatFinding)]).toEqual(Array(2).fill(['0:即→既', '11:提→题']));
  onGpu.forEach(({ confidence }, i) => expect(confidence).toBeCloseTo(onWasm[i].confidence, 1));

  // Twelve layers, each with two attention products and five matrices.
  // A node on the CPU would have to read its input back, and only a call's six outputs are.
  const { programs, readBacks } = await inWorker(() => self.work);
  const calls = programs.filter((name) => /GatherElements/.test(name)).length;
  expect(programs.filter((name) => /MatMul|Gemm/.test(name)).length).toBeGreaterThanOrEqual(12 * (2 + 5) * calls);
  expect([calls > 0, readBacks]).toEqual([true, 6 * calls]);

  await inWorker(async () => (await self.device).destroy());
  expect((await gpu.check('他己经回家了')).map(formatFinding)).toEqual(['1:己→已']);
  expect(await gpu.info()).toMatchObject({ backend: 'wasm', gpuFailure: expect.stringContaining('lost') });
});

it('leaves a GPU that computes wrongly', SLOW, async () => {
  const { create } = await open(() => (GPUComputePassEncoder.prototype.dispatchWorkgroups = () => {}));
  const checker = await create({ backend: 'webgpu' });
  expect(await checker.info()).toMatchObject({
    backend: 'wasm',
    gpuFailure: expect.stringContaining('failed its self-test'),
  });
  expect((await checker.check('他己经回家了')).map(formatFinding)).toEqual(['1:己→已']);
});

it('prefers WASM to a software adapter', async () => {
  const { create } = await open(
    () => Object.defineProperty(GPUAdapterInfo.prototype, 'isFallbackAdapter', { value: true }),
    createSmallStandard().routes,
  );
  expect(await (await create({})).info()).toEqual({ model: 'standard', backend: 'wasm' });
});
