// The build substitutes this module for worker/client.ts in the components, so that all pages share one model.
import type { CheckerInfo, CheckOptions, Finding } from '../core/api.ts';
import { ZhubiError } from '../core/errors.ts';
import { assertCheckable } from '../core/limits.ts';
import type * as client from '../worker/client.ts';
import { listenToOtherWorld, sendToOtherWorld } from './protocol.ts';

export { resolveBrowserSettings } from '../worker/client.ts';

let lastId = 0;

async function requestCheck(
  text: string,
  { signal, focus, onPartial }: CheckOptions = {},
): Promise<{ findings: Finding[]; info: CheckerInfo }> {
  assertCheckable(text);
  signal?.throwIfAborted();
  const id = ++lastId;
  const listeners = new AbortController();
  const { promise, resolve, reject } = Promise.withResolvers<{ findings: Finding[]; info: CheckerInfo }>();
  const abort = (): void => {
    sendToOtherWorld('request', { type: 'abort', id });
    reject(signal?.reason);
  };
  signal?.addEventListener('abort', abort, { signal: listeners.signal });
  listenToOtherWorld(
    'response',
    (response) => {
      if (response.id !== id) return;
      if (response.type === 'partial') onPartial?.(response.result);
      else if (response.type === 'done') resolve(response);
      else reject(new ZhubiError(response.code, response.message));
    },
    listeners.signal,
  );
  sendToOtherWorld('request', { type: 'check', id, text, options: { focus } });
  return promise.finally(() => listeners.abort());
}

/** The user's preferences take the place of the settings. An empty check waits for the model. */
export const openInWorker: typeof client.openInWorker = async () => ({
  info: (await requestCheck('')).info,
  check: async (text, options) => (await requestCheck(text, options)).findings,
  // The offscreen document owns the model.
  dispose: () => undefined,
});
