/** Serializes the calls into one onnxruntime build, which does one thing at a time across all of its sessions. */
export class RunQueue {
  #tail: Promise<unknown> = Promise.resolve();

  /**
   * Rejects if `job` runs for longer than `timeoutMs`. The runtime is then still inside that call, so
   * every later job is rejected too.
   */
  runExclusive<T>(job: () => Promise<T>, timeoutMs?: number): Promise<T> {
    const started = this.#tail.then(() => ({ result: job() }));
    this.#tail = started.then(({ result }) => waitUntilSettled(result, timeoutMs));
    return this.#tail.then(async () => (await started).result);
  }
}

function waitUntilSettled(promise: Promise<unknown>, timeoutMs?: number): Promise<unknown> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  return new Promise((resolve, reject) => {
    promise.then(resolve, resolve);
    if (timeoutMs)
      timer = setTimeout(reject, timeoutMs, new Error(`the runtime did not respond within ${timeoutMs} ms`));
  }).finally(() => clearTimeout(timer));
}
