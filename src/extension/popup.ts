// The toolbar popup: the switch for the current site, the model and the dictionary.
import { getErrorMessage } from '../core/errors.ts';
import { readPreferences, writePreferences, type Preferences } from './preferences.ts';
import type { RuntimeMessage } from './protocol.ts';

const siteSwitch = document.querySelector('input')!;
const modelSelect = document.querySelector('select')!;
const dictionaryField = document.querySelector('textarea')!;
const errorOutput = document.querySelector('[role=alert]')!;

/** Asking the tab's content script needs no permission, unlike reading the tab's URL. */
async function getCurrentSite(): Promise<string | undefined> {
  const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
  // Browser pages, and tabs that were opened before the installation, have no content script.
  return chrome.tabs.sendMessage<RuntimeMessage, string>(tab.id!, 'get-site', { frameId: 0 }).catch(() => undefined);
}

function savePreferences(changes: Partial<Preferences>): void {
  writePreferences(changes).then(
    () => (errorOutput.textContent = ''),
    (error) => (errorOutput.textContent = chrome.i18n.getMessage('saveFailed', getErrorMessage(error))),
  );
}

document.documentElement.lang = chrome.i18n.getMessage('language');
for (const element of document.querySelectorAll<HTMLElement>('[data-message]'))
  element.textContent = chrome.i18n.getMessage(element.dataset.message!);

const [preferences, site] = await Promise.all([readPreferences(), getCurrentSite()]);
const otherDisabledSites = preferences.disabledSites.filter((other) => other !== site);
document.querySelector('#site')!.textContent = site ?? chrome.i18n.getMessage('unavailable');
siteSwitch.disabled = !site;
siteSwitch.checked = site !== undefined && !preferences.disabledSites.includes(site);
modelSelect.value = preferences.model;
dictionaryField.value = preferences.dictionary;
document.querySelector('fieldset')!.disabled = false;

siteSwitch.addEventListener('change', () =>
  savePreferences({ disabledSites: siteSwitch.checked ? otherDisabledSites : [...otherDisabledSites, site!] }),
);
modelSelect.addEventListener('change', () => savePreferences({ model: modelSelect.value }));
// A popup closes without a `change` event.
dictionaryField.addEventListener('input', () => savePreferences({ dictionary: dictionaryField.value }));
