// Downloads a draft in the format of the file that it came from.
import { getErrorMessage } from '../../core/errors.ts';
import { strings } from '../language/language.ts';
import { dismissMessage, showMessage } from '../messages.ts';
import type { Draft, WordSource } from '../storage/store.ts';
import { downloadFile } from './download.ts';
import { DEFAULT_FILE_FORMAT, encodeFile, type FileFormat } from './file-format.ts';

export async function downloadWordDraft(
  { name, text, tracksChanges = true }: Draft,
  source: WordSource,
): Promise<void> {
  try {
    const { encodeWordFile } = await import('../word/word-file.ts');
    downloadFile(name, await encodeWordFile(source, text, tracksChanges));
    dismissMessage('file');
  } catch (error) {
    const action = { label: strings.word.saveAsText, run: () => downloadFile(`${name}.txt`, text) };
    showMessage('file', { text: strings.word.notSaved(getErrorMessage(error)), kind: 'alert', action });
  }
}

/** If the draft's encoding fails, it saves in UTF-8 with the user's consent, and resolves with that format. */
export async function downloadTextDraft(draft: Draft): Promise<FileFormat | undefined> {
  const { name, text, format = DEFAULT_FILE_FORMAT } = draft;
  try {
    downloadFile(name, await encodeFile(text, format));
    return undefined;
  } catch (error) {
    if (!confirm(strings.files.confirmUtf8(format.encoding.toUpperCase(), getErrorMessage(error)))) return undefined;
    const utf8Format = { ...format, encoding: 'utf-8' };
    downloadFile(name, await encodeFile(text, utf8Format));
    return utf8Format;
  }
}
