// Without persistent storage, the browser may evict the origin's data, drafts included, to free space.
import { strings } from '../language/language.ts';
import { getElement } from '../page.ts';

/** Undefined on plain HTTP. */
const storage = navigator.storage as StorageManager | undefined;

let isPersistent = false;
let isRequested = false;

async function updatePersistence(result?: Promise<boolean>): Promise<void> {
  isPersistent ||= (await result?.catch(() => false)) ?? false;
  getElement('eviction-warning').hidden = isPersistent;
}

/** Firefox prompts the user, so call this only once there is user data to keep. It asks once per page load. */
export function requestPersistence(): void {
  if (isRequested || isPersistent) return;
  isRequested = true;
  void updatePersistence(storage?.persist());
}

/** Shows the footer's warning unless persistence was granted earlier. It never prompts. */
export const queryPersistence = (): void => void updatePersistence(storage?.persisted());

/** A sentence to append to any message that says a draft is stored. Empty if storage is persistent. */
export const getEvictionWarning = (): string => (isPersistent ? '' : strings.storage.evictionWarning);
