import type {
  Checker,
  CheckerInfo,
  CheckerOptions,
  CheckOptions,
  Finding,
  Progress,
  ZhubiError,
} from '../../core/api.ts';
import type { Settings } from '../../core/settings.ts';
import { asZhubiError } from '../../core/errors.ts';
import { openInWorker, resolveBrowserSettings } from '../../worker/client.ts';

/** The delay before disposal, so that the model stays loaded when options change or the element is moved. */
const DISPOSE_DELAY_MS = 3000;

/** A checker for one set of options, which loads nothing until there is Chinese to check. */
export class LazyChecker {
  /** Undefined if the options are invalid. */
  readonly settings?: Settings;
  /** Set while the model loads. */
  progress?: Progress;
  /** Permanent: a retry needs a new LazyChecker. */
  error?: ZhubiError;
  /** Whether a fallback checker became available while the model was loading. */
  hasPreview = false;
  readonly #onChange: () => void;
  readonly #preview = Promise.withResolvers<Checker['check']>();
  #loadPromise?: Promise<Checker>;
  #checker?: Checker;

  /** `onChange` is called when `progress` changes, which includes the end of loading. */
  constructor(options: CheckerOptions, onChange: () => void) {
    this.#onChange = onChange;
    try {
      this.settings = resolveBrowserSettings(options);
    } catch (error) {
      this.error = asZhubiError(error);
    }
  }

  get info(): CheckerInfo | undefined {
    return this.#checker?.info;
  }

  get isStarted(): boolean {
    return this.#loadPromise !== undefined;
  }

  /** Starts loading. A failure is stored in `error`. */
  preload(): void {
    this.#open().catch(() => undefined);
  }

  /** Until the model has loaded, the results of `check` are reported as partial results. The first call wins. */
  setPreview(check: Checker['check']): void {
    this.hasPreview = true;
    this.#preview.resolve(check);
  }

  async check(text: string, options: CheckOptions = {}): Promise<Finding[]> {
    if (this.error) throw this.error;
    if (!/\p{sc=Han}/u.test(text)) return [];
    const checker = this.#checker ?? (await this.#openWithPreview(text, options));
    return checker.check(text, options).catch((cause: unknown) => {
      const error = asZhubiError(cause);
      // An edit resolves an `input` error. Any other error needs a new checker.
      if (!options.signal?.aborted && error.code !== 'input') this.error = error;
      throw error;
    });
  }

  dispose(): void {
    this.#loadPromise?.then((checker) => setTimeout(() => checker.dispose(), DISPOSE_DELAY_MS)).catch(() => undefined);
  }

  async #openWithPreview(text: string, { signal, focus, onPartial }: CheckOptions): Promise<Checker> {
    const preview = new AbortController();
    signal?.addEventListener('abort', () => preview.abort());
    const reportFindings = (findings: Finding[]): void => onPartial?.({ findings, done: 0 });
    this.#preview.promise
      .then((check) =>
        check(text, { signal: preview.signal, focus, onPartial: ({ findings }) => reportFindings(findings) }),
      )
      .then(reportFindings)
      .catch(() => undefined); // The check that follows loading reports any error.
    return this.#open().finally(() => preview.abort());
  }

  #open(): Promise<Checker> {
    return (this.#loadPromise ??= this.#load());
  }

  async #load(): Promise<Checker> {
    const setProgress = (progress?: Progress): void => {
      this.progress = progress;
      this.#onChange();
    };
    try {
      if (!this.settings) throw this.error!;
      setProgress({ loaded: 0, total: 0 });
      return (this.#checker = await openInWorker(this.settings, setProgress, (check) => this.setPreview(check)));
    } catch (error) {
      throw (this.error = asZhubiError(error));
    } finally {
      setProgress(undefined);
    }
  }
}
