import { getErrorMessage, ZhubiError } from '../core/errors.ts';

interface Policy {
  createScriptURL(url: string): string;
}
declare const trustedTypes: { createPolicy(name: string, rules: Policy): Policy } | undefined;

let policy: Policy | undefined;

function createTrustedUrl(url: string): string {
  if (typeof trustedTypes === 'undefined') return url;
  try {
    // The policy stays in this module, so it is applied only to the worker's URL.
    policy ??= trustedTypes.createPolicy('zhubi', { createScriptURL: (input) => input });
  } catch {
    return url; // `trusted-types` does not list the policy. If a policy is required, the Worker constructor throws.
  }
  return policy.createScriptURL(url);
}

/** Blob URLs by script URL. They are never revoked, because a worker fetches its script asynchronously. */
const importerUrls = new Map<string, string>();

/** A worker's script must come from the page's origin, but it may import from any. */
function getSameOriginUrl(script: string): string {
  if (new URL(script).origin === location.origin) return script;
  const source = new Blob([`import ${JSON.stringify(script)};`], { type: 'text/javascript' });
  if (!importerUrls.has(script)) importerUrls.set(script, URL.createObjectURL(source));
  return importerUrls.get(script)!;
}

export function spawnWorker(script: string): Worker {
  try {
    return new Worker(createTrustedUrl(getSameOriginUrl(script)), { type: 'module', name: 'zhubi' });
  } catch (cause) {
    const fix =
      'Its Content Security Policy needs "zhubi" among the trusted-types, and blob: and the asset directory in worker-src.';
    throw new ZhubiError('blocked', `The page may not start zhubi's worker (${getErrorMessage(cause)}). ${fix}`, {
      cause,
    });
  }
}
