// A check travels from the page's world (page.ts), through the isolated world (relay.ts), to the offscreen document.
import type { CheckerInfo, CheckOptions, ErrorCode, Finding, PartialResult } from '../core/api.ts';

export type CheckRequest = { id: number } & (
  { type: 'check'; text: string; options: Pick<CheckOptions, 'focus'> } | { type: 'abort' }
);

export type CheckResponse = { id: number } & (
  | { type: 'partial'; result: PartialResult }
  | { type: 'done'; findings: Finding[]; info: CheckerInfo }
  | { type: 'failed'; code: ErrorCode; message: string }
);

/** The offscreen document cannot read the extension's storage, so the relay adds the preferences. */
export interface RelayedRequest {
  request: CheckRequest;
  model: string;
  dictionary: string;
}

/** To the background worker, which replies with an error message or null; and from the popup to a tab's relay. */
export type RuntimeMessage = 'open-offscreen' | 'get-site';

interface WorldMessages {
  request: CheckRequest;
  response: CheckResponse;
  /** Sent after each change to the preferences. */
  state: { isEnabled: boolean };
  /** The order in which the two worlds' scripts start is not defined. */
  'get-state': null;
}

/** DOM events reach both worlds of one frame, and no other frame. Only a string `detail` is sure to cross. */
export function sendToOtherWorld<Name extends keyof WorldMessages>(name: Name, message: WorldMessages[Name]): void {
  document.dispatchEvent(new CustomEvent(`zhubi-extension-${name}`, { detail: JSON.stringify(message) }));
}

export function listenToOtherWorld<Name extends keyof WorldMessages>(
  name: Name,
  listener: (message: WorldMessages[Name]) => void,
  signal?: AbortSignal,
): void {
  const onEvent = (event: Event): void =>
    listener(JSON.parse((event as CustomEvent<string>).detail) as WorldMessages[Name]);
  document.addEventListener(`zhubi-extension-${name}`, onEvent, { signal });
}
