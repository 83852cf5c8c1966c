// The benchmark's result as Markdown, for a bug report. It holds counts, and none of the checked text.
import type { Finding } from '../../core/api.ts';
import { requestGpuAdapter } from '../../inference/gpu-adapter.ts';
import type { Measurement } from './measure.ts';

const COLUMNS = [
  'Model',
  'Backend',
  'Precision',
  'Load, ms',
  'Characters/s',
  'Findings',
  'Agreement with WASM',
  'Note',
];

const formatRow = (cells: (string | number)[]): string => `| ${cells.join(' | ')} |`;
const getFindingKeys = (findings: Finding[]): Set<string> =>
  new Set(findings.map(({ start, end, suggestions }) => `${start} ${end} ${suggestions[0].text}`));

/** The findings that both have, out of those that either has. */
function formatAgreement(findings: Finding[], reference?: Finding[]): string {
  if (!reference) return '';
  const [keys, referenceKeys] = [findings, reference].map(getFindingKeys);
  return `${keys.intersection(referenceKeys).size} of ${keys.union(referenceKeys).size}`;
}

export async function describeDevice(): Promise<string[]> {
  const adapter = await requestGpuAdapter();
  const info = adapter?.info;
  const adapterParts = [
    info?.vendor,
    info?.architecture,
    info?.description,
    info?.isFallbackAdapter && 'software',
    adapter?.features.has('shader-f16') && 'shader-f16',
  ];
  return [
    `Browser: ${navigator.userAgent}`,
    `Cores: ${navigator.hardwareConcurrency}, ${crossOriginIsolated ? 'isolated' : 'not isolated (one WASM thread)'}`,
    `Adapter: ${adapter ? adapterParts.filter(Boolean).join(', ') : 'none'}`,
  ];
}

export function formatReport(facts: string[], measurements: Measurement[]): string {
  const findReference = (model: string): Measurement | undefined =>
    measurements.find(({ info }) => info.backend === 'wasm' && info.model === model);
  const rows = measurements.map(({ info, loadMs, charactersPerSecond, findings }) => [
    info.model,
    info.backend,
    info.backend === 'webgpu' ? (info.halfPrecision ? 'half' : 'single') : 'int8',
    Math.round(loadMs),
    Math.round(charactersPerSecond),
    findings.length,
    info.backend === 'webgpu' ? formatAgreement(findings, findReference(info.model)?.findings) : '',
    (info.gpuFailure ?? info.encoderFailure ?? '').replaceAll(/[|\n]/g, ' '),
  ]);
  const table = [COLUMNS, COLUMNS.map(() => '---'), ...rows].map(formatRow);
  return [...facts.map((fact) => `- ${fact}`), '', ...table].join('\n');
}
