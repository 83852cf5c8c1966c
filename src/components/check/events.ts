import type { Finding, Progress, Suggestion, ZhubiError } from '../../core/api.ts';

/** `ready` means that the findings are final for the current text; `idle`, that there is no field to check. */
export type Status = 'idle' | 'loading' | 'checking' | 'ready' | 'error';

export interface ZhubiEventMap {
  'zhubi-status': CustomEvent<{ status: Status }>;
  'zhubi-findings': CustomEvent<{ findings: readonly Finding[] }>;
  'zhubi-progress': CustomEvent<Progress>;
  'zhubi-error': CustomEvent<{ error: ZhubiError }>;
  'zhubi-fix': CustomEvent<{ finding: Finding; suggestion: Suggestion; field: HTMLElement }>;
  'zhubi-ignore': CustomEvent<{ finding: Finding; field: HTMLElement }>;
}

export type EventDispatcher = <Name extends keyof ZhubiEventMap>(
  name: Name,
  detail: ZhubiEventMap[Name]['detail'],
) => void;

declare global {
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type -- declaration merging with the DOM's event map
  interface GlobalEventHandlersEventMap extends ZhubiEventMap {}
}
