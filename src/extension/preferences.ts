/// <reference types="chrome" />

/** In `chrome.storage.local`. Sync storage would send the dictionary to the browser's vendor. */
export type Preferences = {
  model: string;
  /** One entry a line. */
  dictionary: string;
  /** The origins of the top-level pages on which nothing is checked. */
  disabledSites: string[];
};

const DEFAULTS: Preferences = { model: 'standard', dictionary: '', disabledSites: [] };

export const readPreferences = (): Promise<Preferences> => chrome.storage.local.get<Preferences>(DEFAULTS);

export const writePreferences = (changes: Partial<Preferences>): Promise<void> => chrome.storage.local.set(changes);
