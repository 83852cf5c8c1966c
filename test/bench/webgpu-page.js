// Times each backend in the page, and compares its findings with WASM's.
import { createChecker } from '/zhubi.js';

const WARM_UP_LENGTH = 2000;

async function measure(text, options) {
  const start = performance.now();
  const checker = await createChecker({ sensitivity: 'high', ...options });
  const loaded = performance.now();
  await checker.check(text.slice(0, WARM_UP_LENGTH));
  const warm = performance.now();
  const findings = await checker.check(text.slice(WARM_UP_LENGTH));
  const finished = performance.now();
  const { info } = checker;
  checker.dispose();
  const probabilities = new Map(
    findings.map(({ start, suggestions: [best] }) => [start + best.text, best.probability]),
  );
  const charactersPerSecond = (1000 * (text.length - WARM_UP_LENGTH)) / (finished - warm);
  return { info, probabilities, figures: { LoadMs: loaded - start, CharactersPerSecond: charactersPerSecond } };
}

/** The server lists no half-precision graphs in the manifest under `models/single/`. */
export async function compareBackends(text) {
  const wasm = await measure(text, { backend: 'wasm' });
  const results = {};
  for (const [name, model] of Object.entries({ wasm: undefined, half: 'standard', single: '/models/single/' })) {
    const { info, probabilities, figures } = model ? await measure(text, { model }) : wasm;
    if (model) {
      if (info.halfPrecision !== (name === 'half')) {
        console.warn(`WebGPU did not run in ${name} precision: ${JSON.stringify(info)}`);
        continue;
      }
      const shared = [...probabilities.keys()].filter((key) => wasm.probabilities.has(key));
      const differences = shared.map((key) => Math.abs(probabilities.get(key) - wasm.probabilities.get(key)));
      figures.SharedWithWasm = shared.length;
      figures.MeanDifferencePercent = (100 * differences.reduce((sum, value) => sum + value, 0)) / shared.length;
    }
    for (const [figure, value] of Object.entries({ ...figures, Findings: probabilities.size }))
      results[name + figure] = value;
  }
  return results;
}
