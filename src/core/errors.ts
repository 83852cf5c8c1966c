/** What went wrong, for programs. An error's message says the same for people, and what to do. */
export type ErrorCode = 'option' | 'input' | 'download' | 'blocked' | 'model' | 'runtime' | 'worker';

export class ZhubiError extends Error {
  readonly code: ErrorCode;
  override readonly name = 'ZhubiError';
  /** The file that could not be loaded, if there is one. */
  readonly url?: string;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions & { url?: string }) {
    super(message, options);
    this.code = code;
    this.url = options?.url;
  }
}

export const getErrorMessage = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Engines and onnxruntime each have their own words for it. */
export const isOutOfMemory = (error: unknown): boolean =>
  /out of memory|\bOOM\b|bad_alloc|allocation failed|(?:could not|cannot|can't|failed to) (?:allocate|create a buffer)/i.test(
    getErrorMessage(error),
  );

/** Anything that we did not foresee counts as a failure of the runtime. */
export const asZhubiError = (error: unknown): ZhubiError =>
  error instanceof ZhubiError
    ? error
    : new ZhubiError('runtime', `The checker failed: ${getErrorMessage(error)}`, { cause: error });

export const createDisposedError = (): ZhubiError =>
  new ZhubiError('input', 'This checker has been disposed. Create a new one.');
