import type { CheckerInfo, CheckerOptions, Finding } from '../../core/api.ts';
import { createChecker } from '../../entries/browser.ts';

/** Checked before the timing, so that it leaves out the compilation of shaders and WebAssembly. */
const WARM_UP_TEXT = '正式计时之前，先用这句话和下一句话热身。他己经按装好了软件，我们明天在讨论这个问提。';

export interface Measurement {
  info: CheckerInfo;
  loadMs: number;
  charactersPerSecond: number;
  findings: Finding[];
}

/** Each call has a worker of its own, so no sentence is answered from a cache. */
export async function measureChecker(text: string, options: CheckerOptions): Promise<Measurement> {
  const loadStart = performance.now();
  const checker = await createChecker({ ...options, download: 'now' });
  const loadMs = performance.now() - loadStart;
  try {
    await checker.check(WARM_UP_TEXT);
    const start = performance.now();
    const findings = await checker.check(text);
    const charactersPerSecond = (1000 * text.length) / (performance.now() - start);
    return { info: checker.info, loadMs, charactersPerSecond, findings };
  } finally {
    checker.dispose();
  }
}
