// The offscreen document: one checker for all tabs.
import type { Checker } from '../core/api.ts';
import { asZhubiError } from '../core/errors.ts';
import { createChecker } from '../entries/browser.ts';
import type { CheckResponse, RelayedRequest } from './protocol.ts';

let current: { key: string; checker: Promise<Checker> } | undefined;

function getChecker(model: string, dictionary: string): Promise<Checker> {
  const key = JSON.stringify([model, dictionary]);
  if (current?.key === key) return current.checker;
  const previous = current?.checker;
  // The files are in the package, so Save-Data does not apply.
  const checker = createChecker({ model, dictionary, download: 'now' });
  current = { key, checker };
  // The previous checker keeps the model loaded for the new one.
  void Promise.allSettled([previous, checker]).then(
    ([result]) => result.status === 'fulfilled' && result.value?.dispose(),
  );
  return checker;
}

function servePort(port: chrome.runtime.Port): void {
  const runningChecks = new Map<number, AbortController>();
  const handleRequest = async ({ request, model, dictionary }: RelayedRequest): Promise<void> => {
    const { id } = request;
    if (request.type === 'abort') return runningChecks.get(id)?.abort();
    const controller = new AbortController();
    const { signal } = controller;
    const respond = (response: CheckResponse): void => void (signal.aborted || port.postMessage(response));
    const checkerPromise = getChecker(model, dictionary);
    runningChecks.set(id, controller);
    try {
      const checker = await checkerPromise;
      const findings = await checker.check(request.text, {
        focus: request.options?.focus,
        signal,
        onPartial: (result) => respond({ type: 'partial', id, result }),
      });
      respond({ type: 'done', id, findings, info: checker.info });
    } catch (error) {
      const { code, message } = asZhubiError(error);
      // A failed checker stays failed, so the next request needs a new one.
      if (!signal.aborted && code !== 'input' && code !== 'option' && current?.checker === checkerPromise)
        current.key = '';
      respond({ type: 'failed', id, code, message });
    } finally {
      runningChecks.delete(id);
    }
  };
  port.onMessage.addListener((message: RelayedRequest) => void handleRequest(message));
  port.onDisconnect.addListener(() => runningChecks.forEach((controller) => controller.abort()));
}

chrome.runtime.onConnect.addListener(servePort);
