// Browsers do not expose why a script or a request was blocked. This module diagnoses CSP, CORS and MIME failures.
import { ZhubiError } from '../core/errors.ts';
import { RUNTIME_NAMES } from '../core/runtime-files.ts';

type ViolationGetter = () => SecurityPolicyViolationEvent | undefined;

const createBlockedError = (message: string): ZhubiError => new ZhubiError('blocked', message);

function createPolicyError(blockedResource: string, assets: string): ZhubiError {
  const { origin } = new URL(assets);
  const policy = `script-src ${origin} 'wasm-unsafe-eval'; worker-src blob: ${origin}; connect-src ${origin}`;
  return createBlockedError(`The page's Content Security Policy blocked zhubi (${blockedResource}). Allow: ${policy}`);
}

const isReachable = (url: string | URL): Promise<boolean> =>
  fetch(url, { method: 'HEAD', mode: 'no-cors', cache: 'no-store' }).then(
    () => true,
    () => false,
  );

/** Requests `url` again, and returns the CORS, HTTP or MIME error that the response shows, if any. */
async function probeUrl(url: string | URL): Promise<ZhubiError | undefined> {
  const response = await fetch(url, { method: 'HEAD', cache: 'no-store' }).catch(() => undefined);
  if (!response) {
    const fix = 'Serve the asset directory with the header "Access-Control-Allow-Origin: *".';
    return (await isReachable(url)) ? createBlockedError(`CORS blocked ${String(url)}. ${fix}`) : undefined;
  }
  if (!/\.m?js$/.test(String(url))) return undefined;
  const assetsAdvice =
    'Check that the "assets" option names a complete copy of dist/embed/; "zhubi assets DIR" makes one.';
  if (!response.ok)
    return new ZhubiError('download', `Could not load ${String(url)} (HTTP ${response.status}). ${assetsAdvice}`);
  const type = response.headers.get('content-type') ?? 'none';
  if (/(?:java|ecma)script/.test(type)) return undefined;
  const fix = type.includes('html') ? assetsAdvice : 'Serve .js and .mjs files as text/javascript.';
  return createBlockedError(`${String(url)} has the MIME type ${type}, which browsers reject for scripts. ${fix}`);
}

/** Returns a more specific error if CSP, CORS or a MIME type caused `error`. `script` is the worker's URL. */
export async function diagnoseLoadFailure(
  error: ZhubiError,
  script: string,
  getLastViolation: ViolationGetter,
): Promise<ZhubiError> {
  if (error.code === 'option' || error.code === 'model') return error;
  if (/unsafe-eval|blocked by CSP/.test(error.message)) return createPolicyError('WebAssembly', script);
  const candidateUrls =
    error.code === 'worker'
      ? [script]
      : error.url
        ? [error.url]
        : Object.values(RUNTIME_NAMES).map((name) => new URL(`runtime/${name}.mjs`, script));
  // Violation events are dispatched after the failure. Read them before probing, which can cause another.
  await new Promise((resolve) => setTimeout(resolve, 50));
  const violation = getLastViolation();
  if (violation) return createPolicyError(violation.effectiveDirective, script);
  return (await Promise.all(candidateUrls.map(probeUrl))).find(Boolean) ?? error;
}
