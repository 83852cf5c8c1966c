// The page's side of the service worker: registration, updates and the footer's offline status.
import { messageSW } from 'workbox-window';
import { onLanguageChange, strings } from '../language/language.ts';
import { showMessage } from '../messages.ts';
import { check, getElement, isDialogOpen } from '../page.ts';
import { isDraftStored } from '../storage/draft.ts';
import type { ModelUsage, ServiceWorkerMessage } from './files.ts';

/** Called when another release activates, which deletes the files of the one that this tab runs. */
async function reloadIfSafe(): Promise<void> {
  if ((await isDraftStored()) && !isDialogOpen()) return location.reload();
  showMessage('update', { text: strings.update.activated, kind: 'prompt' });
}

/** Not the `Workbox` class: it misses an update that is already installing, and this page registers late. */
function watchForUpdates(registration: ServiceWorkerRegistration): void {
  const activateUpdate = (): void => registration.waiting?.postMessage('update' satisfies ServiceWorkerMessage);
  const promptIfWaiting = (): void => {
    if (!registration.waiting || !registration.active) return;
    const action = { label: strings.update.activate, run: activateUpdate };
    showMessage('update', { text: strings.update.ready, kind: 'prompt', action });
  };
  const watchInstallation = (): void => registration.installing?.addEventListener('statechange', promptIfWaiting);
  registration.addEventListener('updatefound', watchInstallation);
  watchInstallation();
  promptIfWaiting();
}

/** Resolves with whether the active service worker has cached every file for `usage`. */
async function cacheModel(container: ServiceWorkerContainer, usage: ModelUsage): Promise<boolean> {
  const { active } = await container.ready;
  return active !== null && (await messageSW(active, usage satisfies ServiceWorkerMessage)) === true;
}

/** Updates the footer whenever another model or backend has loaded, and when the network returns. */
function trackOfflineStatus(container: ServiceWorkerContainer): void {
  const label = getElement('offline');
  let currentKey: string | undefined;
  let isCached = false;
  const renderLabel = (): void => void (label.textContent = strings.status[isCached ? 'offline' : 'onlineOnly']);
  const updateLabel = async (): Promise<void> => {
    const { info } = check;
    const usage: ModelUsage | undefined = info && {
      model: info.model === 'lite' ? 'lite' : 'standard',
      usesGpu: info.backend === 'webgpu',
    };
    const key = JSON.stringify(usage);
    if (key === currentKey) return;
    currentKey = key;
    label.hidden = true;
    if (!usage) return;
    const result = await cacheModel(container, usage);
    if (key !== currentKey) return;
    isCached = result;
    renderLabel();
    label.hidden = false;
  };
  onLanguageChange(renderLabel);
  check.addEventListener('zhubi-status', () => void updateLabel());
  addEventListener('online', () => {
    currentKey = undefined;
    void updateLabel();
  });
}

export function registerServiceWorker(): void {
  // Undefined on plain HTTP, where the editor works online only.
  const container = navigator.serviceWorker as ServiceWorkerContainer | undefined;
  if (!container) return;
  let { controller } = container;
  container.addEventListener('controllerchange', () => {
    if (controller) void reloadIfSafe();
    ({ controller } = container);
  });
  trackOfflineStatus(container);

  // Registers after the model has loaded, so that the two never compete for bandwidth or fetch a file twice.
  const onStatus = (): void => {
    if (!check.info && check.status !== 'error') return;
    check.removeEventListener('zhubi-status', onStatus);
    // If registration fails, the footer does not report offline support.
    container.register('service-worker.js').then(watchForUpdates, () => undefined);
  };
  check.addEventListener('zhubi-status', onStatus);
}
