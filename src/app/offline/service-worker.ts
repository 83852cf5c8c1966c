// Serves one complete release of the editor. The next release is cached beside it, and activates atomically.
import { addPlugins, precacheAndRoute } from 'workbox-precaching';
import { isQuotaError } from '../storage/error-names.ts';
import type { ServiceWorkerMessage } from './files.ts';
import { ModelCache } from './model-cache.ts';

interface ExtendableEvent {
  waitUntil(promise: Promise<unknown>): void;
}

/** TypeScript cannot load the DOM and the service worker libraries in one project. */
declare const self: {
  addEventListener(type: 'install' | 'activate', listener: (event: ExtendableEvent) => void): void;
  addEventListener(
    type: 'message',
    listener: (event: ExtendableEvent & MessageEvent<ServiceWorkerMessage>) => void,
  ): void;
  skipWaiting(): Promise<void>;
  clients: { claim(): Promise<void> };
  registration: ServiceWorkerRegistration;
};

const files = ZHUBI_OFFLINE_FILES;
const modelCache = new ModelCache(files, self.registration.scope);

/** Caches this release's version of the model that the active release uses. A rejection cancels the update. */
async function prefetchUpdate(): Promise<void> {
  const usage = self.registration.active && (await modelCache.detectUsage());
  try {
    if (usage) await modelCache.cacheFiles(usage);
  } catch (error) {
    // Only activation frees the old files, so a full quota would otherwise block every update.
    if (!isQuotaError(error)) throw error;
  }
}

/** Cross-origin isolation enables WASM threads, and few static hosts can send these headers. */
function addIsolationHeaders(response: Response): Response {
  const headers = new Headers(response.headers);
  headers.set('Cross-Origin-Opener-Policy', 'same-origin');
  headers.set('Cross-Origin-Embedder-Policy', 'require-corp');
  return new Response(response.body, { status: response.status, headers });
}

async function handleMessage({ data, ports }: MessageEvent<ServiceWorkerMessage>): Promise<void> {
  if (data === 'update') return self.skipWaiting();
  const [{ status }] = await Promise.allSettled([modelCache.cacheFiles(data)]);
  ports[0].postMessage(status === 'fulfilled');
}

addPlugins([{ handlerWillRespond: ({ response }) => Promise.resolve(addIsolationHeaders(response)) }]);
precacheAndRoute(files.shell, { ignoreURLParametersMatching: [/./] });
self.addEventListener('install', (event) => event.waitUntil(prefetchUpdate()));
self.addEventListener('activate', (event) =>
  event.waitUntil(modelCache.deleteUnlistedFiles().finally(() => self.clients.claim())),
);
self.addEventListener('message', (event) => event.waitUntil(handleMessage(event)));
