// Text input and output: open, drop, paste, save, copy and export.
import { MAX_TEXT_LENGTH } from '../../core/limits.ts';
import { getErrorMessage } from '../../core/errors.ts';
import { hasWordExtension, WORD_EXTENSIONS } from '../../formats/docx/detect.ts';
import { strings } from '../language/language.ts';
import { dismissMessage, showMessage } from '../messages.ts';
import { check, field, onClick } from '../page.ts';
import { downloadDraft, getCurrentDraft, replaceDraft } from '../storage/draft.ts';
import type { Draft } from '../storage/store.ts';
import { downloadFile } from './download.ts';
import { onFileDrop } from './drop.ts';
import { pickFile, readFile } from './read-file.ts';
import { TEXT_EXTENSIONS } from './text-formats.ts';

const showError = (text: string): void => showMessage('file', { text, kind: 'alert' });

/** A rejection's message is for the user. */
async function readWordDraft(file: File): Promise<Pick<Draft, 'text' | 'source'>> {
  try {
    const source = await (await import('../word/word-file.ts')).readWordFile(file);
    return { text: source.text, source };
  } catch (cause) {
    throw new Error(strings.files.notOpened(file.name, getErrorMessage(cause)), { cause });
  }
}

async function openFile(file?: File): Promise<void> {
  if (!file) return;
  dismissMessage('file');
  const pendingContents = hasWordExtension(file.name) ? readWordDraft(file) : readFile(file);
  const contents = await pendingContents.catch((error: unknown) => showError(getErrorMessage(error)));
  if (!contents || !(await replaceDraft({ ...contents, name: file.name }))) return;
  if ('source' in contents) showMessage('file', { text: strings.word.opened, kind: 'toast' });
}

async function copyText(): Promise<void> {
  try {
    await navigator.clipboard.writeText(field.value);
    showMessage('file', { text: strings.files.copied, kind: 'toast' });
  } catch {
    field.select();
    showError(strings.files.copyDenied);
  }
}

async function exportFindings(): Promise<void> {
  const { formatFindingsAsCsv } = await import('./csv.ts');
  // A partial list would be mistaken for the final one.
  if (check.status !== 'ready') return showError(strings.csv.unfinished);
  dismissMessage('file');
  const [{ name, text, source }, { findings }] = [getCurrentDraft(), check];
  const locations = source && (await (await import('../word/word-file.ts')).describeLocations(source, text, findings));
  downloadFile(strings.fileNames.findings(name.replace(/\.\w+$/, '')), formatFindingsAsCsv(text, findings, locations));
}

function enforceLengthLimit(event: InputEvent): void {
  const remainingLength = field.textLength - (field.selectionEnd - field.selectionStart);
  if (!event.data || remainingLength + event.data.length <= MAX_TEXT_LENGTH) return;
  event.preventDefault();
  showError(strings.files.pasteTooLong);
}

export function registerFileCommands(): void {
  onClick('open', async () => openFile(await pickFile([...WORD_EXTENSIONS, ...TEXT_EXTENSIONS])));
  onClick('save', downloadDraft);
  onClick('copy', copyText);
  onClick('export', () =>
    exportFindings().catch((error: unknown) => showError(strings.csv.failed(getErrorMessage(error)))),
  );
  field.addEventListener('beforeinput', enforceLengthLimit);
  onFileDrop(undefined, (files) => (files.length > 1 ? showError(strings.files.oneAtATime) : openFile(files[0])));
  addEventListener('keydown', (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || event.key.toLowerCase() !== 's') return;
    event.preventDefault();
    void downloadDraft();
  });
}
