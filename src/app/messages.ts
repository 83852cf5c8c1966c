// Messages to the user, below the text.
import { html, nothing, render } from 'lit';
import { restoreLostFocus } from './input-guards.ts';
import { onLanguageChange, strings } from './language/language.ts';
import { getElement } from './page.ts';

interface Message {
  text: string;
  /** An `alert` or a `prompt` stays until it is dismissed. A `toast` times out, and takes no space in the layout. */
  kind: 'alert' | 'prompt' | 'toast';
  action?: { label: string; run(): unknown };
}

/** A new message replaces the previous one with the same topic. */
type Topic = 'autosave' | 'preferences' | 'dictionary' | 'draft' | 'file' | 'update';

const TOAST_TIMEOUT_MS = 8000;
const messages = new Map<Topic, Message>();

function renderMessages(): void {
  const rows = [...messages].map(([topic, { text, kind, action }]) => {
    const onDismiss = ({ detail: clickCount }: MouseEvent): void => {
      dismissMessage(topic);
      // Only after keyboard activation: after a tap, focusing the text would open the on-screen keyboard.
      if (clickCount === 0) restoreLostFocus();
    };
    const onAction = (event: MouseEvent): void => {
      if (kind !== 'alert') onDismiss(event);
      void action?.run();
    };
    const template = html`
      <div class="message" role=${kind === 'alert' ? 'alert' : nothing}>
        <p>${text}</p>
        ${action ? html`<button class="primary" @click=${onAction}>${action.label}</button>` : nothing}
        <button @click=${onDismiss}>${strings.page.close}</button>
      </div>
    `;
    return { kind, template };
  });
  const toasts = rows.map(({ kind, template }) => (kind === 'toast' ? template : nothing));
  const banners = rows.map(({ kind, template }) => (kind === 'toast' ? nothing : template));
  render(
    html`<div class="toasts">${toasts}</div>
      <div class="banners">${banners}</div>`,
    getElement('messages'),
  );
}

onLanguageChange(renderMessages);

export function dismissMessage(topic: Topic): void {
  if (messages.delete(topic)) renderMessages();
}

export function showMessage(topic: Topic, message: Message): void {
  messages.set(topic, message);
  renderMessages();
  if (message.kind === 'toast')
    setTimeout(() => messages.get(topic) === message && dismissMessage(topic), TOAST_TIMEOUT_MS);
}
