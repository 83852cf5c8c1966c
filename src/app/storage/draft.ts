// Synchronizes the field with the stored draft.
import { isWritableText } from '../../formats/docx/writable.ts';
import { DEFAULT_FILE_FORMAT, describeFileFormat } from '../files/file-format.ts';
import { downloadTextDraft, downloadWordDraft } from '../files/save-draft.ts';
import { getTextFormat } from '../files/text-formats.ts';
import { getRecordedState, resetHistory } from '../history/commands.ts';
import { onLanguageChange, strings } from '../language/language.ts';
import { dismissMessage, showMessage } from '../messages.ts';
import { check, field, getElement } from '../page.ts';
import { applyDeferredDecisions } from '../profile/active-profile.ts';
import { describeStorageError } from './errors.ts';
import { getEvictionWarning, queryPersistence, requestPersistence } from './persistence.ts';
import { archiveDraft, deleteUnusedSources, readDraft, writeDraft, type Draft } from './store.ts';
import { broadcastChange, subscribeToTabs } from './tabs.ts';

type FileInfo = Pick<Draft, 'format' | 'source' | 'tracksChanges'> & { name?: string };

const saveModeSelect = getElement<HTMLSelectElement>('save-mode');

let fileInfo: FileInfo = {};
/** The stored revision that the field's text is based on. */
let baseRevision = 0;
let isDirty = false;
let pendingWrite: Promise<void> | undefined;

export const getCurrentDraft = (): Draft => ({
  ...fileInfo,
  text: field.value,
  name: fileInfo.name ?? strings.fileNames.untitled,
  caret: field.selectionEnd,
  ignored: check.ignored,
});

function renderFileInfo(): void {
  const { name = strings.fileNames.untitled, format = DEFAULT_FILE_FORMAT, source, tracksChanges = true } = fileInfo;
  Object.assign(getElement('file-name'), { textContent: name, title: name });
  getElement('file-format').textContent = describeFileFormat(format);
  Object.assign(saveModeSelect, { hidden: !source, value: tracksChanges ? 'tracked' : 'applied' });
}

function updateFileInfo(changes: FileInfo): Promise<void> {
  fileInfo = { ...fileInfo, ...changes };
  renderFileInfo();
  return saveDraft();
}

export async function downloadDraft(): Promise<void> {
  const [draft, savedInfo] = [getSavableDraft(), fileInfo];
  if (draft.source) return downloadWordDraft(draft, draft.source);
  const format = await downloadTextDraft(draft);
  if (format && fileInfo === savedInfo) await updateFileInfo({ format });
}

/** Whether `text` can be written back to the draft's Word document, if it has one. */
const isSavableText = (text: string): boolean => !fileInfo.source || isWritableText(fileInfo.source.text, text);

/** While the field holds an edit that will be reverted, such as a composition, this is the draft from before it. */
const getSavableDraft = (): Draft => ({ ...getCurrentDraft(), ...(!isSavableText(field.value) && getRecordedState()) });

function acceptEdit(text: string): boolean {
  if (isSavableText(text)) return true;
  showMessage('file', { text: strings.word.structureLocked, kind: 'toast' });
  return false;
}

function loadDraft({ name, format, source, tracksChanges, text, caret, ignored }: Draft): void {
  fileInfo = { name, format, source, tracksChanges };
  renderFileInfo();
  check.format = source ? 'plain' : getTextFormat(name);
  field.value = text;
  field.setSelectionRange(caret, caret);
  check.ignored = ignored;
  resetHistory(acceptEdit);
}

function showAutosaveError(consequence: string, error: unknown): void {
  const action = field.textLength > 0 ? { label: strings.storage.saveAsFile, run: downloadDraft } : undefined;
  showMessage('autosave', { text: consequence + describeStorageError(error), kind: 'alert', action });
}

/** Writes until the draft is clean. Edits made during one write are batched into the next. */
async function flushDraft(): Promise<void> {
  try {
    while (isDirty) {
      isDirty = false;
      const { revision, hasConflict } = await writeDraft(getSavableDraft(), baseRevision);
      baseRevision = revision;
      broadcastChange('draft');
      if (hasConflict) {
        const text = strings.storage.conflict + getEvictionWarning();
        showMessage('draft', { text, kind: 'prompt' });
      }
    }
    dismissMessage('autosave');
  } catch (error) {
    isDirty = true;
    showAutosaveError(strings.storage.draftNotSaved, error);
  } finally {
    pendingWrite = undefined;
  }
}

function saveDraft(): Promise<void> {
  isDirty = true;
  requestPersistence();
  return (pendingWrite ??= flushDraft());
}

/** Resolves with whether every edit so far is stored. */
export async function isDraftStored(): Promise<boolean> {
  await pendingWrite;
  return !isDirty;
}

/**
 * Archives the current draft and loads `draft`. If archiving fails the user is asked first. Resolves with whether
 * the draft was replaced.
 */
export async function replaceDraft(draft: Pick<Draft, 'text' | 'name'> & Partial<Draft>): Promise<boolean> {
  let archivedText = fileInfo.source?.id === draft.source?.id ? draft.text : undefined;
  try {
    // Repeats if the text was edited during the write.
    while (field.value.trim() !== '' && field.value !== archivedText) {
      archivedText = field.value;
      await archiveDraft(getCurrentDraft());
      showMessage('draft', { text: strings.storage.archived + getEvictionWarning(), kind: 'toast' });
    }
  } catch {
    if (!confirm(strings.storage.confirmReplace)) return false;
  }
  applyDeferredDecisions();
  loadDraft({ caret: 0, ignored: [], ...draft });
  field.scrollTop = 0;
  await saveDraft();
  // Saving has already reported a storage failure.
  await deleteUnusedSources().catch(() => undefined);
  return true;
}

async function loadStoredDraft(): Promise<void> {
  try {
    const { draft, revision } = await readDraft(fileInfo.source);
    if (!draft || revision <= baseRevision || isDirty || pendingWrite) return;
    baseRevision = revision;
    loadDraft(draft);
  } catch (error) {
    showAutosaveError(strings.storage.draftNotRead, error);
  }
}

export function enableAutosave(): void {
  for (const type of ['input', 'zhubi-ignore']) check.addEventListener(type, () => void saveDraft());
  addEventListener('beforeunload', (event) => {
    if (isDirty || pendingWrite) event.preventDefault();
  });
  saveModeSelect.addEventListener(
    'change',
    () => void updateFileInfo({ tracksChanges: saveModeSelect.value === 'tracked' }),
  );
  onLanguageChange(renderFileInfo);
  renderFileInfo();
  queryPersistence();
  // The user may have typed before this script loaded.
  if (field.value !== '') void saveDraft();
  subscribeToTabs('draft', () => void loadStoredDraft());
}
