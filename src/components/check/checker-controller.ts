import type { ReactiveController, ReactiveElement } from 'lit';
import type { CheckerInfo, CheckerOptions, CheckOptions, Finding, Progress, ZhubiError } from '../../core/api.ts';
import { LazyChecker } from './lazy-checker.ts';

interface CheckerCallbacks {
  getOptions(): CheckerOptions;
  /** The checker was replaced, so the text must be checked again. */
  onRestart(): void;
  onChange(): void;
}

/** A retry, and the user's response to the download prompt, apply to all of these. */
const connectedControllers = new Set<CheckerController>();
/** The user's response to the download prompt, by model URL. */
const consentByModel = new Map<string | undefined, 'granted' | 'declined'>();

/** Whether a retry can succeed without a change to the options or the text. */
export const isRetryable = (error?: ZhubiError): boolean =>
  error !== undefined && error.code !== 'option' && error.code !== 'input';

/** Owns an element's checker: restarts it for new options, a retry or consent, and falls back to `lite`. */
export class CheckerController implements ReactiveController {
  /** Set from an option's change until the next update, so that outdated findings are never reported as final. */
  isRestartPending = false;
  readonly #host: ReactiveElement;
  readonly #callbacks: CheckerCallbacks;
  /** The checker for the requested model. */
  #primary?: LazyChecker;
  /** A `lite` checker that handles checks while `#primary` is loading or has failed to load. */
  #fallback?: LazyChecker;
  /** Whether `#primary` loads a model that the user opted in to. If it fails, `#fallback` gives final results. */
  #isUpgrade = false;

  constructor(host: ReactiveElement, callbacks: CheckerCallbacks) {
    this.#host = host;
    this.#callbacks = callbacks;
    host.addController(this);
  }

  get info(): CheckerInfo | undefined {
    return this.#primary?.info ?? this.#fallback?.info;
  }

  get progress(): Progress | undefined {
    return this.#primary?.progress ?? this.#fallback?.progress;
  }

  /** The failure that prevents final results. */
  get error(): ZhubiError | undefined {
    return this.upgradeError ? undefined : this.#primary?.error;
  }

  /** Why the model that the user opted in to did not load, while `lite` continues to work. */
  get upgradeError(): ZhubiError | undefined {
    return this.#isUpgrade && this.#fallback && !this.#fallback.error ? this.#primary?.error : undefined;
  }

  /** The size of the model to offer, unless the user has responded. */
  get offeredBytes(): number | undefined {
    return consentByModel.has(this.#primary?.settings?.model) ? undefined : this.#primary?.info?.withheldBytes;
  }

  hostConnected(): void {
    connectedControllers.add(this);
    addEventListener('online', this.retryIfFailed);
    this.isRestartPending = true;
    this.#host.requestUpdate();
  }

  hostDisconnected(): void {
    connectedControllers.delete(this);
    removeEventListener('online', this.retryIfFailed);
    this.#primary?.dispose();
    this.#primary = undefined;
    this.#setFallback(undefined);
  }

  hostUpdate(): void {
    if (this.isRestartPending) this.#restart();
  }

  hostUpdated(): void {
    // An event listener may have changed an option during the update.
    if (this.isRestartPending && this.#host.isConnected) this.#host.requestUpdate();
  }

  preload(): void {
    this.#primary?.preload();
  }

  async check(text: string, options: CheckOptions): Promise<Finding[]> {
    await this.#host.updateComplete;
    options.signal?.throwIfAborted();
    return this.#primary!.check(text, options).catch((error: unknown) => {
      if (!this.#fallback || options.signal?.aborted) throw error;
      return this.#fallback.check(text, options);
    });
  }

  /** Restarts this checker, and every other one on the page that has failed. */
  retry(): void {
    const failedControllers = [...connectedControllers].filter((controller) => controller.#hasRetryableError);
    for (const controller of new Set([this, ...failedControllers])) controller.#restart();
  }

  readonly retryIfFailed = (): void => {
    if (this.#hasRetryableError) this.retry();
  };

  /** Downloads this element's model for every element on the page that uses it. */
  grantConsent(): void {
    for (const controller of this.#recordConsent('granted')) {
      const primary = controller.#primary;
      const isAsking = primary?.settings?.download === 'ask';
      // The running `lite` checker must outlive the download, which may fail.
      if (isAsking && primary.isStarted) controller.#fallback ??= primary;
      if (isAsking || primary?.error) controller.#restart();
    }
  }

  /** Dismisses the offer, or cancels a failed upgrade, for every element on the page that uses this model. */
  declineConsent(): void {
    for (const controller of this.#recordConsent('declined')) {
      if (controller.upgradeError) [controller.#primary, controller.#fallback] = [controller.#fallback, undefined];
      controller.#callbacks.onChange();
    }
  }

  get #hasRetryableError(): boolean {
    return isRetryable(this.#primary?.error);
  }

  #createChecker(overrides?: CheckerOptions): LazyChecker {
    return new LazyChecker({ ...this.#callbacks.getOptions(), ...overrides }, () => this.#onCheckerChange());
  }

  #resolveModelUrl(): string | undefined {
    return this.#createChecker().settings?.model;
  }

  /** Returns the controllers that the response applies to. */
  #recordConsent(response: 'granted' | 'declined'): CheckerController[] {
    const modelUrl = this.#resolveModelUrl();
    consentByModel.set(modelUrl, response);
    return [...connectedControllers].filter((controller) => controller.#resolveModelUrl() === modelUrl);
  }

  #setFallback(fallback: LazyChecker | undefined): void {
    this.#fallback?.dispose();
    this.#fallback = fallback;
  }

  #restart(): void {
    if (!this.#host.isConnected) return;
    const previous = this.#primary;
    if (previous !== this.#fallback) previous?.dispose();
    // A fallback has the previous options.
    if (this.isRestartPending || this.#fallback?.error) this.#setFallback(undefined);
    this.isRestartPending = false;

    const requested = this.#createChecker();
    this.#isUpgrade =
      requested.settings?.download === 'ask' && consentByModel.get(requested.settings.model) === 'granted';
    const primary = (this.#primary = this.#isUpgrade ? this.#createChecker({ download: 'now' }) : requested);
    const fallback = this.#fallback;
    if (fallback) primary.setPreview((text, options) => fallback.check(text, options));
    this.#callbacks.onRestart();
    if (previous?.isStarted) primary.preload();
  }

  #onCheckerChange(): void {
    const primary = this.#primary;
    if (primary?.info) this.#setFallback(undefined);
    // The worker's own fallback checker is disposed when loading fails.
    else if (primary?.error && primary.hasPreview) this.#fallback ??= this.#createChecker({ model: 'lite' });
    this.#callbacks.onChange();
  }
}
