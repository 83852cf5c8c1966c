// The extension's service worker. It cannot run the model itself: it has no Worker constructor, and is stopped when idle.
import { getErrorMessage } from '../core/errors.ts';
import type { RuntimeMessage } from './protocol.ts';

async function openOffscreenDocument(): Promise<void> {
  if (await chrome.offscreen.hasDocument()) return;
  const justification = 'Runs the spelling model in one worker for all tabs.';
  await chrome.offscreen.createDocument({ url: 'offscreen.html', reasons: ['WORKERS'], justification });
}

chrome.runtime.onMessage.addListener((message: RuntimeMessage, _, respond) => {
  if (message !== 'open-offscreen') return false;
  // Creating a second document while the first one loads is an error.
  navigator.locks.request('offscreen', openOffscreenDocument).then(
    () => respond(null),
    (error) => respond(getErrorMessage(error)),
  );
  return true;
});
