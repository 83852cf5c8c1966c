// Records the writer's decisions, and shows, exports and erases the resulting profile.
import { html, nothing, render, type TemplateResult } from 'lit';
import {
  createProfile,
  listUsualAccents,
  listUsualErrors,
  recordAccepted,
  recordIgnored,
  type EditCount,
} from '../../core/profile.ts';
import { downloadFile } from '../files/download.ts';
import { describeEdit } from '../findings-list/describe-change.ts';
import { strings } from '../language/language.ts';
import { check, getElement, onClick } from '../page.ts';
import { preferences, updatePreference } from '../storage/preferences.ts';
import { deferIgnoredFinding } from './active-profile.ts';

const dialog = getElement<HTMLDialogElement>('profile-dialog');

const exportProfile = (): void =>
  downloadFile(strings.fileNames.profile, `${JSON.stringify(preferences.profile, undefined, 2)}\n`);

function eraseProfile(): void {
  if (!confirm(strings.profile.confirmErase)) return;
  void updatePreference('profile', createProfile);
  renderDialog();
  dialog.querySelector('button')?.focus();
}

const renderRow = ({ typed, intended, accepted }: EditCount): TemplateResult => html`
  <li>
    <span>${typed && intended ? `${typed} → ${intended}` : describeEdit(typed, intended)}</span>
    <small>${strings.profile.count(accepted)}</small>
  </li>
`;

function renderDialog(): void {
  const { profile } = preferences;
  const usualErrors = listUsualErrors(profile);
  const accents = listUsualAccents(profile).map(({ accent }) => accent);
  const ignoredCount = profile.edits.filter(({ accepted, ignored }) => ignored > accepted).length;
  const contents = html`
    <h2>${strings.page.profile}</h2>
    <p>${strings.profile.help}</p>
    ${
      usualErrors.length > 0
        ? html`<ol tabindex="0" aria-label=${strings.page.profile}>
            ${usualErrors.map(renderRow)}
          </ol>`
        : html`<p>${strings.profile.empty}</p>`
    }
    ${accents.length > 0 ? html`<p>${strings.profile.accents(accents)}</p>` : nothing}
    ${ignoredCount > 0 ? html`<p>${strings.profile.ignoredCount(ignoredCount)}</p>` : nothing}
    <form class="actions" method="dialog">
      ${
        profile.edits.length > 0
          ? html`<button id="profile-export" type="button" @click=${exportProfile}>${strings.page.export}</button>
              <button id="profile-erase" type="button" @click=${eraseProfile}>${strings.profile.erase}</button>`
          : nothing
      }
      <button id="profile-close" autofocus>${strings.page.close}</button>
    </form>
  `;
  render(contents, dialog);
}

export function registerProfile(): void {
  check.addEventListener('zhubi-fix', ({ detail: { finding, suggestion } }) => {
    void updatePreference('profile', (profile) => recordAccepted(profile, finding, suggestion));
  });
  check.addEventListener('zhubi-ignore', ({ detail: { finding } }) => {
    deferIgnoredFinding(finding);
    void updatePreference('profile', (profile) => recordIgnored(profile, finding));
  });
  onClick('profile', () => {
    renderDialog();
    dialog.showModal();
  });
}
