// The dialog that lists archived drafts.
import { html, render, type TemplateResult } from 'lit';
import { language, strings } from '../language/language.ts';
import { showMessage } from '../messages.ts';
import { getElement } from '../page.ts';
import { isDraftStored, replaceDraft } from './draft.ts';
import { describeStorageError } from './errors.ts';
import { getEvictionWarning } from './persistence.ts';
import { attachSource, deleteArchivedDraft, readArchivedDrafts, type ArchivedDraft } from './store.ts';

const PREVIEW_LENGTH = 60;

const dialog = getElement<HTMLDialogElement>('archive-dialog');

function showArchiveError(error: unknown): void {
  dialog.close();
  showMessage('draft', { text: strings.archive.failed + describeStorageError(error), kind: 'alert' });
}

async function restoreDraft(key: number, draft: ArchivedDraft): Promise<void> {
  dialog.close();
  if ((await replaceDraft(await attachSource(draft))) && (await isDraftStored())) await deleteArchivedDraft(key);
}

async function deleteDraft(key: number): Promise<void> {
  if (!confirm(strings.archive.confirmDelete)) return;
  await deleteArchivedDraft(key);
  await renderDialog();
  dialog.querySelector('button')?.focus();
}

const renderRow = ([key, draft]: [number, ArchivedDraft]): TemplateResult => html`
  <div class="row">
    <button class="choice" @click=${(): void => void restoreDraft(key, draft).catch(showArchiveError)}>
      <span>${draft.text.trimStart().slice(0, PREVIEW_LENGTH)}</span>
      <small>${draft.name} · ${new Date(draft.time).toLocaleString(language)}</small>
    </button>
    <button @click=${(): void => void deleteDraft(key).catch(showArchiveError)}>${strings.archive.delete}</button>
  </div>
`;

async function renderDialog(): Promise<void> {
  const drafts = await readArchivedDrafts();
  const hint = drafts.length > 0 ? strings.archive.help : strings.archive.empty;
  const contents = html`
    <h2>${strings.page.archive}</h2>
    <p>${hint}${getEvictionWarning()}</p>
    ${drafts.map(renderRow)}
    <form class="actions" method="dialog"><button>${strings.page.close}</button></form>
  `;
  render(contents, dialog);
}

export const showArchivedDrafts = (): Promise<void> => renderDialog().then(() => dialog.showModal(), showArchiveError);
