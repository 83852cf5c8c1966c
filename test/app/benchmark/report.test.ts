import { expect, it } from 'vitest';
import { formatReport } from '../../../src/app/benchmark/report.ts';

const createMeasurement = (info, starts) => ({
  info: { model: 'standard', ...info },
  loadMs: 1.2,
  charactersPerSecond: 99.6,
  findings: starts.map((start) => ({ start, end: start + 1, suggestions: [{ text: '已' }] })),
});

it('reports the findings that WebGPU shares with WASM', () => {
  const report = formatReport(
    ['Adapter: example'],
    [
      createMeasurement({ backend: 'wasm' }, [1, 5, 9]),
      createMeasurement({ backend: 'webgpu', halfPrecision: true }, [1, 5, 7]),
    ],
  );
  expect(report.split('\n').at(-1)).toBe('| standard | webgpu | half | 1 | 100 | 3 | 2 of 4 |  |');
});
