// Synchronizes the settings, the dictionary and the profile between the store, the page and every tab.
import { createProfile, parseProfile } from '../../core/profile.ts';
import { describeInvalidLines, partitionLines } from '../dictionary/validation.ts';
import { setLanguage, strings } from '../language/language.ts';
import { dismissMessage, showMessage } from '../messages.ts';
import { check, getElement } from '../page.ts';
import { setActiveProfile } from '../profile/active-profile.ts';
import { describeStorageError } from './errors.ts';
import { requestPersistence } from './persistence.ts';
import { readPreferences, writePreferences, type Preferences } from './store.ts';
import { broadcastChange, subscribeToTabs } from './tabs.ts';

type Name = keyof Preferences;

const DEFAULTS: Preferences = {
  language: 'auto',
  sensitivity: 'normal',
  punctuation: true,
  dictionary: '',
  profile: createProfile(),
};
const NAMES = Object.keys(DEFAULTS) as Name[];

export const preferences = { ...DEFAULTS };

const languageSelect = getElement<HTMLSelectElement>('language');
const sensitivitySelect = getElement<HTMLSelectElement>('sensitivity');
const punctuationCheckbox = getElement<HTMLInputElement>('punctuation');

/** The updates that are not written yet, oldest first. Each returns the values that it changes. */
const pendingUpdates: { name: Name; apply: (values: Preferences) => Partial<Preferences> }[] = [];
let pendingWrite: Promise<void> | undefined;

/** An earlier release may have stored lines that are now invalid. They stay stored, and the other lines apply. */
function applyDictionary(): void {
  const { validLines, invalidLines } = partitionLines(preferences.dictionary);
  check.dictionary = validLines.join('\n');
  if (invalidLines.length === 0) return dismissMessage('dictionary');
  showMessage('dictionary', {
    text: strings.dictionary.partlyApplied(describeInvalidLines(invalidLines)),
    kind: 'alert',
    action: { label: strings.dictionary.edit, run: () => getElement('dictionary').click() },
  });
}

function applyPunctuation(): void {
  punctuationCheckbox.checked = preferences.punctuation;
  check.rules = preferences.punctuation ? ['punctuation'] : [];
}

const APPLY_BY_NAME: Record<Name, () => unknown> = {
  language: () => setLanguage((languageSelect.value = preferences.language)),
  sensitivity: () => (sensitivitySelect.value = check.sensitivity = preferences.sensitivity),
  punctuation: applyPunctuation,
  dictionary: applyDictionary,
  profile: () => setActiveProfile(preferences.profile),
};

/** A corrupt profile would fail every check, so it counts as empty. */
function addDefaults(stored: Partial<Preferences>): Preferences {
  try {
    return { ...DEFAULTS, ...stored, profile: parseProfile(stored.profile ?? DEFAULTS.profile) };
  } catch {
    return { ...DEFAULTS, ...stored, profile: DEFAULTS.profile };
  }
}

async function loadStoredPreferences(): Promise<void> {
  const stored = addDefaults(await readPreferences());
  for (const name of NAMES) {
    const isPending = pendingUpdates.some((update) => update.name === name);
    if (isPending || JSON.stringify(stored[name]) === JSON.stringify(preferences[name])) continue;
    Object.assign(preferences, { [name]: stored[name] });
    APPLY_BY_NAME[name]();
  }
}

function showWriteError(error: unknown): void {
  const { names, preferenceNotSaved } = strings.storage;
  const name = (['dictionary', 'profile'] as const).find((key) => pendingUpdates.some((update) => update.name === key));
  const text = preferenceNotSaved(names[name ?? 'settings']) + describeStorageError(error);
  showMessage('preferences', { text, kind: 'alert' });
}

/** Replays the pending updates on the stored values. After a failure they remain, for the next attempt. */
async function flushUpdates(): Promise<void> {
  try {
    while (pendingUpdates.length > 0) {
      let writtenCount = 0;
      await writePreferences((stored) => {
        const [values, changes] = [addDefaults(stored), {}];
        for (const { apply } of pendingUpdates) Object.assign(values, Object.assign(changes, apply(values)));
        writtenCount = pendingUpdates.length;
        return changes;
      });
      pendingUpdates.splice(0, writtenCount);
      dismissMessage('preferences');
      broadcastChange('preferences');
      await loadStoredPreferences();
    }
  } catch (error) {
    showWriteError(error);
  } finally {
    pendingWrite = undefined;
  }
}

/** Applies `update` to this tab's value at once, and then to the stored value, which another tab may have changed. */
export function updatePreference<Key extends Name>(
  name: Key,
  update: (value: Preferences[Key]) => Preferences[Key],
): Promise<void> {
  const previousValue = preferences[name];
  preferences[name] = update(previousValue);
  if (preferences[name] !== previousValue) APPLY_BY_NAME[name]();
  pendingUpdates.push({ name, apply: (values) => ({ [name]: update(values[name]) }) });
  requestPersistence();
  return (pendingWrite ??= flushUpdates());
}

function bindControl<Key extends Name>(name: Key, control: HTMLElement, getValue: () => Preferences[Key]): void {
  control.addEventListener('change', () => {
    const value = getValue();
    void updatePreference(name, () => value);
  });
}

export function syncPreferences(): void {
  for (const name of ['language', 'punctuation'] as const) APPLY_BY_NAME[name]();
  addEventListener('languagechange', APPLY_BY_NAME.language);
  bindControl('language', languageSelect, () => languageSelect.value as Preferences['language']);
  bindControl('sensitivity', sensitivitySelect, () => sensitivitySelect.value as Preferences['sensitivity']);
  bindControl('punctuation', punctuationCheckbox, () => punctuationCheckbox.checked);
  // If the database does not open, loading the draft reports it.
  subscribeToTabs('preferences', () => void loadStoredPreferences().catch(() => undefined));
}
