import { ZhubiError } from '../core/errors.ts';
import { diagnoseLoadFailure } from './load-diagnostics.ts';
import {
  HEARTBEAT_INTERVAL_MS,
  type JobResult,
  type Job,
  type WorkerResponse,
  type WorkerRequest,
  type Update,
} from './protocol.ts';
import { spawnWorker } from './spawn.ts';

/** Missed heartbeats allowed per job type. Session creation blocks the worker, for tens of seconds on a slow phone. */
const HEARTBEAT_TIMEOUT_TICKS = { open: 45, check: 15 };

interface PendingJob {
  type: Job['type'];
  resolve(result: JobResult): void;
  reject(error: unknown): void;
  onUpdate(update: Update): void;
}

/** The page's end of one worker. After `close()`, every job rejects with `closeReason`. */
export class Connection {
  closeReason?: ZhubiError;
  readonly #worker: Worker;
  readonly #pending = new Map<number, PendingJob>();
  readonly #listeners = new AbortController();
  #lastId = 0;
  #watchdog?: ReturnType<typeof setInterval>;
  /** Counted in ticks, because wall-clock time advances while the system is suspended. */
  #missedHeartbeatCount = 0;

  constructor(script: string) {
    let violation: SecurityPolicyViolationEvent | undefined;
    let hasStarted = false;
    const { signal } = this.#listeners;
    const recordViolation = (event: SecurityPolicyViolationEvent): void => {
      const isWorkerUrl = event.blockedURI.startsWith('blob') || script.startsWith(event.blockedURI);
      if (isWorkerUrl && event.disposition === 'enforce') violation = event;
    };
    this.#worker = spawnWorker(script);
    addEventListener('securitypolicyviolation', recordViolation, { signal });
    this.#worker.addEventListener('message', ({ data }: MessageEvent<WorkerResponse>) => {
      hasStarted = true;
      this.#receive(data);
    });
    this.#worker.addEventListener('error', (event: Event) => {
      event.preventDefault(); // The jobs' rejections report it, so it must not reach the page as an uncaught error.
      const detail = event instanceof ErrorEvent ? ` (${event.message})` : '';
      if (hasStarted)
        return this.close(
          new ZhubiError('worker', `The checker's worker crashed${detail}. Try again, or reload the page.`),
        );
      const advice = 'Check the connection, and that the Content Security Policy allows that directory in worker-src.';
      const error = new ZhubiError('worker', `The checker's worker, ${script}, did not start${detail}. ${advice}`);
      void diagnoseLoadFailure(error, script, () => violation).then((diagnosis) => this.close(diagnosis));
    });
  }

  allocateId(): number {
    return ++this.#lastId;
  }

  send(request: WorkerRequest): void {
    this.#worker.postMessage(request);
  }

  async run(id: number, job: Job, onUpdate: PendingJob['onUpdate'], signal?: AbortSignal): Promise<JobResult> {
    signal?.throwIfAborted();
    if (this.closeReason) throw this.closeReason;
    const abort = (): void => {
      this.send({ type: 'abort', id });
      this.#pending.get(id)?.reject(signal?.reason);
    };
    signal?.addEventListener('abort', abort);
    this.#watchdog ??= setInterval(() => this.#checkHeartbeat(), HEARTBEAT_INTERVAL_MS);
    try {
      return await new Promise<JobResult>((resolve, reject) => {
        this.#pending.set(id, { type: job.type, resolve, reject, onUpdate });
        this.send({ ...job, id });
      });
    } finally {
      signal?.removeEventListener('abort', abort);
      this.#pending.delete(id);
    }
  }

  close(reason: ZhubiError): void {
    this.closeReason ??= reason;
    this.#worker.terminate();
    this.#listeners.abort();
    for (const pending of this.#pending.values()) pending.reject(this.closeReason);
  }

  #receive(response: WorkerResponse): void {
    this.#missedHeartbeatCount = 0;
    if (response.type === 'heartbeat') return;
    const pending = this.#pending.get(response.id);
    if (response.type === 'done') pending?.resolve(response);
    else if (response.type === 'failed') pending?.reject(new ZhubiError(response.code, response.message));
    else pending?.onUpdate(response);
  }

  #checkHeartbeat(): void {
    if (this.#pending.size === 0) {
      clearInterval(this.#watchdog);
      this.#watchdog = undefined;
    } else if (
      ++this.#missedHeartbeatCount >
      Math.max(...[...this.#pending.values()].map(({ type }) => HEARTBEAT_TIMEOUT_TICKS[type]))
    ) {
      const advice = 'The device may be low on memory: close other tabs and try again, or use the "lite" model.';
      this.close(new ZhubiError('worker', `The checker's worker stopped responding. ${advice}`));
    }
  }
}
