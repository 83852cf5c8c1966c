const channel = new BroadcastChannel('zhubi');

type Topic = 'draft' | 'preferences';

export const broadcastChange = (topic: Topic): void => channel.postMessage(topic);

/** Calls `reload` now and whenever another tab may have written. A hidden tab reloads when it becomes visible. */
export function subscribeToTabs(topic: Topic, reload: () => void): void {
  const reloadIfVisible = (): void => void (document.hidden || reload());
  channel.addEventListener('message', ({ data }) => data === topic && reloadIfVisible());
  document.addEventListener('visibilitychange', reloadIfVisible);
  reload();
}
