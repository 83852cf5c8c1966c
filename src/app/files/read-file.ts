import { html, render } from 'lit';
import { MAX_FILE_BYTES, MAX_TEXT_LENGTH } from '../../core/limits.ts';
import type { Decoded } from '../../formats/decode.ts';
import { strings } from '../language/language.ts';
import { getElement } from '../page.ts';
import { detectFileFormat, type FileFormat } from './file-format.ts';

/** Resolves with undefined if the user cancels. */
export function pickFile(extensions: readonly string[]): Promise<File | undefined> {
  const input = Object.assign(document.createElement('input'), {
    type: 'file',
    accept: [...extensions, 'text/plain'].join(),
  });
  return new Promise((resolve) => {
    for (const type of ['change', 'cancel']) input.addEventListener(type, () => resolve(input.files?.[0]));
    input.click();
  });
}

function promptForEncoding(name: string, candidates: Decoded[]): Promise<Decoded | undefined> {
  const dialog = getElement<HTMLDialogElement>('encoding-dialog');
  const choices = candidates.map(
    ({ text, encoding }) => html`
      <form class="row" method="dialog">
        <button class="choice" value=${encoding}>
          <span>${text.slice(Math.max(0, text.search(/\P{ASCII}/u))).slice(0, 40)}</span>
          <small>${encoding.toUpperCase()}</small>
        </button>
      </form>
    `,
  );
  const contents = html`
    <h2>${strings.page.encoding}</h2>
    <p>${strings.files.chooseEncoding(name)}</p>
    ${choices}
    <form class="actions" method="dialog"><button>${strings.page.cancel}</button></form>
  `;
  render(contents, dialog);
  dialog.returnValue = '';
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener(
      'close',
      () => resolve(candidates.find(({ encoding }) => encoding === dialog.returnValue)),
      {
        once: true,
      },
    );
  });
}

/** Resolves with undefined if the user cancels. A rejection's message is for the user. */
export async function readFile(file: File): Promise<{ text: string; format: FileFormat } | undefined> {
  const createError = (reason: string): Error => new Error(strings.files.notOpened(file.name, reason));
  const lengthError = createError(strings.files.tooLong);
  const [{ decodeFile }, buffer] = await Promise.all([
    import('../../formats/decode.ts'),
    file.slice(0, MAX_FILE_BYTES).arrayBuffer(),
  ]).catch(() => {
    throw createError(strings.files.unreadable);
  });
  const bytes = new Uint8Array(buffer);
  const result = await decodeFile(bytes);
  if ('candidates' in result && result.format) throw createError(strings.files.notText(result.format));
  if (file.size > MAX_FILE_BYTES) throw lengthError;
  if ('candidates' in result && result.candidates.length === 0) throw createError(strings.files.binary);
  const decoded = 'candidates' in result ? await promptForEncoding(file.name, result.candidates) : result;
  if (decoded && decoded.text.length > MAX_TEXT_LENGTH) throw lengthError;
  return decoded && { text: decoded.text, format: detectFileFormat(bytes, decoded) };
}
