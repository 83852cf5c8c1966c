// Undo and redo. The browser's own history is never used: it outlives the document, omits ignored findings, needs
// the focus in the field, and leaves the restored text selected.
import { check, field, getElement, isDialogOpen, onClick } from '../page.ts';
import { scrollToCaret } from '../scroll-to-caret.ts';
import { EditHistory, type DocumentState } from './edit-history.ts';

type Direction = 'undo' | 'redo';

/** Consecutive keystrokes of one of these input types form one undo step, until a pause of `MERGE_TIMEOUT_MS`. */
const MERGED_INPUT_TYPES = ['insertText', 'deleteContentBackward', 'deleteContentForward'];
const MERGE_TIMEOUT_MS = 1000;
const DIRECTION_BY_INPUT_TYPE: Record<string, Direction | undefined> = { historyUndo: 'undo', historyRedo: 'redo' };

const readState = (): DocumentState => ({ text: field.value, ignored: check.ignored, caret: field.selectionEnd });

let history = new EditHistory(readState());
/** Describes the user's edit that is not recorded yet. A fix has none. */
let pendingEdit: { inputType: string; previousCaret: number; merge: boolean } | undefined;
let lastEdit: { inputType?: string; time: number } | undefined;
let acceptEdit: (text: string) => boolean = () => true;

export const getRecordedState = (): DocumentState => history.state;

function updateButtons(): void {
  // `disabled` would drop the focus when the last step is undone.
  getElement('undo').ariaDisabled = String(!history.canUndo);
  getElement('redo').ariaDisabled = String(!history.canRedo);
}

function recordEdit(): void {
  if (!acceptEdit(field.value))
    writeState({ ...history.state, caret: pendingEdit?.previousCaret ?? history.state.caret });
  history.record(readState(), pendingEdit);
  lastEdit = { inputType: pendingEdit?.inputType, time: performance.now() };
  pendingEdit = undefined;
  updateButtons();
}

/**
 * Starts an empty history at the field's current contents. Call it whenever another document is loaded. An edit whose
 * resulting text `isAccepted` rejects is reverted.
 */
export function resetHistory(isAccepted: typeof acceptEdit): void {
  acceptEdit = isAccepted;
  history = new EditHistory(readState());
  pendingEdit = lastEdit = undefined;
  updateButtons();
}

/** Replaces the ignored spans, and notifies the history, the autosave and the list. */
function setIgnored(ignored: DocumentState['ignored']): void {
  check.ignored = ignored;
  field.dispatchEvent(new Event('input', { bubbles: true }));
}

export function restoreIgnoredFindings(): void {
  pendingEdit = { inputType: 'restoreIgnored', previousCaret: field.selectionEnd, merge: false };
  setIgnored([]);
}

/** Leaves the focus where it is and selects nothing, so that the next key cannot erase the restored text. */
function writeState({ text, ignored, caret }: DocumentState): void {
  const { scrollTop } = field;
  field.value = text;
  field.setSelectionRange(caret, caret);
  field.scrollTop = scrollTop;
  scrollToCaret(field);
  setIgnored(ignored);
}

function stepHistory(direction: Direction): void {
  recordEdit(); // An unfinished composition is not recorded yet.
  const state = history[direction]();
  if (state) writeState(state);
}

function onBeforeInput(event: InputEvent): void {
  const { inputType } = event;
  const direction = DIRECTION_BY_INPUT_TYPE[inputType];
  if (direction) {
    event.preventDefault();
    if (!isDialogOpen()) stepHistory(direction);
    return;
  }
  if (event.defaultPrevented || (event.isComposing && pendingEdit?.inputType === inputType)) return;
  const merge =
    MERGED_INPUT_TYPES.includes(inputType) &&
    lastEdit?.inputType === inputType &&
    performance.now() - lastEdit.time < MERGE_TIMEOUT_MS &&
    [field.selectionStart, field.selectionEnd].every((offset) => offset === history.state.caret);
  pendingEdit = { inputType, previousCaret: field.selectionEnd, merge };
}

function onInput({ inputType, isComposing }: InputEvent): void {
  // A native undo that fired no cancelable `beforeinput` on the field is reverted.
  if (DIRECTION_BY_INPUT_TYPE[inputType]) writeState(history.state);
  // A single fix can fire several events synchronously; the microtask runs after the last one.
  else if (!isComposing) queueMicrotask(recordEdit);
}

function onKeyDown(event: KeyboardEvent): void {
  const { ctrlKey, metaKey, altKey, shiftKey, isComposing } = event;
  const key = event.key.toLowerCase();
  const isShortcut = (key === 'z' && (ctrlKey || metaKey)) || (key === 'y' && ctrlKey);
  if (!isShortcut || altKey || isComposing || isDialogOpen()) return;
  event.preventDefault();
  stepHistory(key === 'y' || shiftKey ? 'redo' : 'undo');
}

export function registerHistoryCommands(): void {
  onClick('undo', () => stepHistory('undo'));
  onClick('redo', () => stepHistory('redo'));
  addEventListener('keydown', onKeyDown);
  check.addEventListener('beforeinput', onBeforeInput);
  check.addEventListener('input', onInput);
  check.addEventListener('compositionend', () => queueMicrotask(recordEdit));
  check.addEventListener('zhubi-ignore', ({ detail }) => {
    pendingEdit = { inputType: 'ignore', previousCaret: detail.finding.start, merge: false };
    recordEdit();
  });
  check.addEventListener('zhubi-fix', () => (pendingEdit = undefined));
}
