// The benchmark page's entry: times each backend on the visitor's own device.
import type { CheckerOptions } from '../../core/api.ts';
import { getErrorMessage } from '../../core/errors.ts';
import { measureChecker, type Measurement } from './measure.ts';
import { describeDevice, formatReport } from './report.ts';
import { SAMPLE } from './sample.ts';

const field = document.querySelector('textarea')!;
const [startButton, copyButton] = document.querySelectorAll('button');
const results = document.querySelector('tbody')!;
const report = document.querySelector('pre')!;

const RUNS: [label: string, options: CheckerOptions][] = [
  [`CPU（WASM，${crossOriginIsolated ? '多' : '单'}线程）`, { backend: 'wasm' }],
  ['GPU（WebGPU）', { backend: 'auto' }],
  ['精简模型', { model: 'lite' }],
];

function formatOutcome({ info, charactersPerSecond, findings }: Measurement, { backend }: CheckerOptions): string {
  if (info.encoderFailure) return '不可用：内存不足';
  if (backend === 'auto' && info.backend !== 'webgpu') return `不可用：${info.gpuFailure ?? '没有找到硬件 GPU'}`;
  const speed = Math.round(charactersPerSecond).toLocaleString('zh');
  return `每秒 ${speed} 字，${findings.length} 处提示${info.halfPrecision ? '，半精度' : ''}`;
}

async function runBenchmark(): Promise<void> {
  const text = field.value.trim() || SAMPLE;
  [startButton.disabled, report.parentElement!.hidden] = [true, true];
  results.replaceChildren();
  const facts = [`zhubi ${ZHUBI_BUILD_ID}`, ...(await describeDevice()), `Characters: ${text.length}`];
  const measurements: Measurement[] = [];
  for (const [label, options] of RUNS) {
    const row = results.insertRow();
    row.insertCell().textContent = label;
    const cell = row.insertCell();
    try {
      const measurement = await measureChecker(text, {
        ...options,
        onProgress: ({ loaded, total }) =>
          (cell.textContent = loaded < total ? `正在加载模型 ${Math.floor((100 * loaded) / total)}%` : '正在计时…'),
      });
      measurements.push(measurement);
      cell.textContent = formatOutcome(measurement, options);
    } catch (error) {
      facts.push(`Failed with ${JSON.stringify(options)}: ${getErrorMessage(error)}`);
      cell.textContent = `失败：${getErrorMessage(error)}`;
    }
  }
  report.textContent = formatReport(facts, measurements);
  [startButton.disabled, report.parentElement!.hidden] = [false, false];
}

field.value = SAMPLE;
startButton.addEventListener('click', () => void runBenchmark());
copyButton.addEventListener('click', () => {
  // The selection is the feedback, and lets the user copy by hand where the clipboard is blocked.
  getSelection()?.selectAllChildren(report);
  void navigator.clipboard.writeText(report.textContent);
});
