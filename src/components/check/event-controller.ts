import type { ReactiveController, ReactiveElement } from 'lit';
import type { Finding, Progress, ZhubiError } from '../../core/api.ts';
import type { EventDispatcher, Status } from './events.ts';

type Host = ReactiveElement & { field: HTMLElement | undefined };

/** The part of an element's state that events report. */
export interface ReportedState {
  status: Status;
  findings: readonly Finding[];
  error?: ZhubiError;
  progress?: Progress;
}

/** The errors that elements currently report. Elements that fail with the same message log it once. */
const activeErrors = new Map<EventController, ZhubiError>();

/** Dispatches an element's events, and logs its errors to the console. */
export class EventController implements ReactiveController {
  readonly #host: Host;
  #state: ReportedState = { status: 'idle', findings: [] };

  constructor(host: Host) {
    this.#host = host;
    host.addController(this);
  }

  hostDisconnected(): void {
    activeErrors.delete(this);
  }

  readonly dispatchEvent: EventDispatcher = (name, detail) => {
    const { field } = this.#host;
    this.#host.dispatchEvent(new CustomEvent(name, { detail, bubbles: !field, composed: true }));
    field?.dispatchEvent(new CustomEvent(name, { detail, bubbles: true, composed: true }));
  };

  /** Dispatches an event for each part of `state` that differs from the previous call's. */
  reportState(state: ReportedState): void {
    const previous = this.#state;
    const { status, findings, error, progress } = (this.#state = state);
    if (error !== previous.error) this.#logError(error);
    if (progress?.total && progress !== previous.progress) this.dispatchEvent('zhubi-progress', progress);
    if (findings !== previous.findings && findings.length + previous.findings.length > 0)
      this.dispatchEvent('zhubi-findings', { findings });
    if (error && error !== previous.error) this.dispatchEvent('zhubi-error', { error });
    if (status !== previous.status) this.dispatchEvent('zhubi-status', { status });
  }

  #logError(error: ZhubiError | undefined): void {
    activeErrors.delete(this);
    if (!error || !this.#host.isConnected) return;
    if (!activeErrors.values().some(({ message }) => message === error.message))
      console.error(`zhubi (${error.code}): ${error.message}`, this.#host);
    activeErrors.set(this, error);
  }
}
