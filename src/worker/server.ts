// The worker's side of the protocol: runs jobs on the engine.
import type { Checker } from '../core/api.ts';
import type { Checkers } from '../engine/checkers.ts';
import { asZhubiError, createDisposedError, ZhubiError } from '../core/errors.ts';
import { diagnoseLoadFailure } from './load-diagnostics.ts';
import {
  HEARTBEAT_INTERVAL_MS,
  type JobResult,
  type Job,
  type WorkerResponse,
  type WorkerRequest,
} from './protocol.ts';

const openCheckers = new Map<number, Checker>();
const runningJobs = new Map<number, AbortController>();

const sendResponse = (message: WorkerResponse): void => postMessage(message);

let violation: SecurityPolicyViolationEvent | undefined;
addEventListener('securitypolicyviolation', (event) => {
  // A violation caused by starting threads is not a failure: the runtime then uses one thread.
  if (event.disposition === 'enforce' && !/^(?:blob|trusted-types)/.test(event.blockedURI)) violation = event;
});

async function executeJob(checkers: Checkers, job: Job, id: number, signal: AbortSignal): Promise<JobResult> {
  if (job.type === 'open') {
    if (job.version !== ZHUBI_BUILD_ID) {
      const mismatch = `Version mismatch: the asset directory is from zhubi ${ZHUBI_BUILD_ID} and the page's script from ${job.version}.`;
      throw new ZhubiError('option', `${mismatch} Run "zhubi assets DIR" to replace the asset directory.`);
    }
    const checker = await checkers.open(
      job.settings,
      (progress) => sendResponse({ type: 'progress', id, progress }),
      (fallbackChecker) => {
        openCheckers.set(id, fallbackChecker);
        sendResponse({ type: 'fallback-ready', id });
      },
    );
    openCheckers.set(id, checker);
    return { type: 'done', info: checker.info, findings: [] };
  }
  const checker = openCheckers.get(job.checker);
  if (!checker) throw createDisposedError();
  const findings = await checker.check(job.text, {
    ...job.options,
    signal,
    onPartial: job.reportsPartials ? (result): void => sendResponse({ type: 'partial', id, result }) : undefined,
  });
  return { type: 'done', info: checker.info, findings };
}

async function runJob(checkers: Checkers, job: Job, id: number): Promise<void> {
  const controller = new AbortController();
  runningJobs.set(id, controller);
  const heartbeat = setInterval(() => sendResponse({ type: 'heartbeat' }), HEARTBEAT_INTERVAL_MS);
  try {
    sendResponse({ ...(await executeJob(checkers, job, id, controller.signal)), id });
  } catch (error) {
    const { code, message } =
      job.type === 'open'
        ? await diagnoseLoadFailure(asZhubiError(error), import.meta.url, () => violation)
        : asZhubiError(error);
    sendResponse({ type: 'failed', id, code, message });
  } finally {
    clearInterval(heartbeat);
    runningJobs.delete(id);
  }
}

export function serveCheckers(checkers: Checkers): void {
  addEventListener('message', ({ data }: MessageEvent<WorkerRequest>) => {
    if (data.type === 'abort') runningJobs.get(data.id)?.abort();
    else if (data.type === 'dispose') {
      openCheckers.get(data.id)?.dispose();
      openCheckers.delete(data.id);
    } else void runJob(checkers, data, data.id);
  });
  sendResponse({ type: 'heartbeat' });
}
