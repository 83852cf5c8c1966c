// The content script in the isolated world: it has the extension's APIs, and keeps the preferences from the page.
import { getErrorMessage } from '../core/errors.ts';
import { readPreferences } from './preferences.ts';
import {
  listenToOtherWorld,
  sendToOtherWorld,
  type CheckRequest,
  type CheckResponse,
  type RelayedRequest,
  type RuntimeMessage,
} from './protocol.ts';

/** A frame follows the switch of the site that embeds it. */
const site = [...location.ancestorOrigins].at(-1) ?? location.origin;
const pendingIds = new Set<number>();
let preferences = readPreferences();
let connection: Promise<chrome.runtime.Port> | undefined;

function sendResponse(response: CheckResponse): void {
  if (response.type !== 'partial') pendingIds.delete(response.id);
  sendToOtherWorld('response', response);
}

function closeConnection(reason: string): void {
  connection = undefined;
  const message = `The extension's checker is unavailable (${reason}). Try again, or reload the page.`;
  for (const id of pendingIds) sendResponse({ type: 'failed', id, code: 'worker', message });
}

async function connect(): Promise<chrome.runtime.Port> {
  const failure = await chrome.runtime.sendMessage<RuntimeMessage, string | null>('open-offscreen');
  if (failure) throw new Error(failure);
  const port = chrome.runtime.connect();
  port.onMessage.addListener(sendResponse);
  port.onDisconnect.addListener(() => closeConnection(chrome.runtime.lastError?.message ?? 'disconnected'));
  return port;
}

async function forwardRequest(request: CheckRequest): Promise<void> {
  if (request.type === 'check') pendingIds.add(request.id);
  else pendingIds.delete(request.id);
  const { model, dictionary, disabledSites } = await preferences;
  if (disabledSites.includes(site)) throw new Error('it is switched off for this site');
  (await (connection ??= connect())).postMessage({ request, model, dictionary } satisfies RelayedRequest);
}

async function sendState(): Promise<void> {
  sendToOtherWorld('state', { isEnabled: !(await preferences).disabledSites.includes(site) });
}

listenToOtherWorld(
  'request',
  (request) => void forwardRequest(request).catch((error) => closeConnection(getErrorMessage(error))),
);
listenToOtherWorld('get-state', () => void sendState());
chrome.storage.local.onChanged.addListener(() => {
  preferences = readPreferences();
  void sendState();
});
chrome.runtime.onMessage.addListener((message: RuntimeMessage, _, respond) => {
  if (message === 'get-site') respond(site);
});
// The back/forward cache closes a port without an event on this side.
addEventListener('pageshow', ({ persisted }) => persisted && closeConnection('the page was suspended'));
void sendState();
