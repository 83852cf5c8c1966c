// The dialog that edits, imports and exports the user dictionary.
import { getErrorMessage } from '../../core/errors.ts';
import { downloadFile } from '../files/download.ts';
import { onFileDrop } from '../files/drop.ts';
import { pickFile, readFile } from '../files/read-file.ts';
import { strings } from '../language/language.ts';
import { getElement, onClick } from '../page.ts';
import { scrollToCaret } from '../scroll-to-caret.ts';
import { preferences, updatePreference } from '../storage/preferences.ts';
import { mergeLines, splitLines } from './merge.ts';
import { describeInvalidLines, partitionLines, type InvalidLine } from './validation.ts';

const dialog = getElement<HTMLDialogElement>('dictionary-dialog');
const entriesField = getElement<HTMLTextAreaElement>('entries');

/** The dictionary when the dialog opened. */
let initialText = '';

function showError(text: string): void {
  getElement('dictionary-error').textContent = text;
}

/** Selects a line, counted from 1, and scrolls to it. */
function selectLine(lineNumber: number): void {
  const lines = splitLines(entriesField.value);
  const end = lines.slice(0, lineNumber).join('\n').length;
  entriesField.focus();
  entriesField.setSelectionRange(end - lines[lineNumber - 1].length, end);
  scrollToCaret(entriesField);
}

function showInvalidLines(lines: readonly InvalidLine[]): void {
  showError(describeInvalidLines(lines) + strings.dictionary.syntax);
  selectLine(lines[0].lineNumber);
}

function saveDictionary(): void {
  const [baseText, editedText] = [initialText, entriesField.value];
  // An invalid line that is already stored must not block other edits.
  const baseLines = new Set(splitLines(baseText));
  const invalidLines = partitionLines(editedText).invalidLines.filter(({ text }) => !baseLines.has(text));
  if (invalidLines.length > 0) return showInvalidLines(invalidLines);
  dialog.close();
  void updatePreference('dictionary', (storedText) => mergeLines(baseText, editedText, storedText));
}

async function importFiles(files: readonly File[]): Promise<void> {
  showError('');
  try {
    for (const file of files) {
      const { text = '' } = (await readFile(file)) ?? {};
      const { invalidLines } = partitionLines(text);
      if (invalidLines.length > 0)
        return showError(
          strings.dictionary.notImported(file.name, describeInvalidLines(invalidLines)) + strings.dictionary.syntax,
        );
      entriesField.value = mergeLines('', entriesField.value, text);
    }
  } catch (error) {
    showError(getErrorMessage(error));
  }
}

/** Opens the dialog. `word` is appended and selected, for the user to edit before saving. */
export function editDictionary(word?: string): void {
  initialText = preferences.dictionary;
  entriesField.value = mergeLines('', initialText, word ?? '');
  showError('');
  dialog.showModal();
  const { invalidLines } = partitionLines(initialText);
  if (invalidLines.length > 0) showInvalidLines(invalidLines);
  if (word) selectLine(splitLines(entriesField.value).indexOf(word) + 1);
}

export function registerDictionaryCommands(): void {
  onClick('dictionary', editDictionary);
  onClick('dictionary-save', saveDictionary);
  onClick('dictionary-cancel', () => dialog.close());
  onClick('dictionary-import', () => pickFile(['.txt']).then((file) => file && importFiles([file])));
  onClick('dictionary-export', () => downloadFile(strings.fileNames.dictionary, `${entriesField.value.trimEnd()}\n`));
  onFileDrop(dialog, importFiles);
  dialog.addEventListener('cancel', (event) => {
    if (entriesField.value !== initialText && !confirm(strings.dictionary.confirmDiscard)) event.preventDefault();
  });
}
