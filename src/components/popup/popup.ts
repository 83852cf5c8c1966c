import { html, LitElement, nothing, type TemplateResult } from 'lit';
import type { Finding, Suggestion } from '../../core/api.ts';
import { diffSuggestion } from '../../core/text-diff.ts';
import { defineElement, showPanel, type Anchor } from '../panel.ts';
import { panelStyles } from '../panel.styles.ts';
import { isolatePointerEvents } from '../pointer-isolation.ts';
import type { Strings } from '../strings.ts';
import { formatExplanation } from './explanations.ts';
import { popupStyles } from './popup.styles.ts';

/** The finding that the popup shows, and its callbacks. */
export interface PopupState {
  finding: Finding;
  anchor: Anchor;
  takesFocus: boolean;
  choose(suggestion: Suggestion): void;
  ignore(): void;
  close(): void;
}

/** The suggestions for one finding, in the top layer. It is rendered inside `<zhubi-check>`. */
export class ZhubiPopup extends LitElement {
  static override styles = [panelStyles, popupStyles];
  static override properties = { state: { attribute: false }, strings: { attribute: false } };

  declare state: PopupState;
  declare strings: Strings;
  #stopPositioning?: () => void;

  constructor() {
    super();
    isolatePointerEvents(this);
  }

  override focus(): void {
    this.#buttons[0]?.focus({ preventScroll: true });
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#stopPositioning?.();
  }

  protected override render(): TemplateResult {
    const { state, strings } = this;
    return html`
      <div
        class="panel"
        part="popup"
        popover="manual"
        role="dialog"
        lang=${strings.lang}
        aria-label=${strings.suggestionsFor(state.finding.prose ?? state.finding.text)}
        @keydown=${this.#onKeyDown}
      >
        ${state.finding.suggestions.map((suggestion) => this.#renderSuggestion(suggestion))}
        <div class="actions">
          <button part="button" @click=${(): void => state.ignore()}>${strings.ignore}</button>
          <button part="button" @click=${(): void => state.close()}>${strings.close}</button>
        </div>
      </div>
    `;
  }

  protected override updated(): void {
    const panel = this.renderRoot.querySelector<HTMLElement>('.panel');
    if (!panel?.isConnected) return;
    this.#stopPositioning?.();
    this.#stopPositioning = showPanel(panel, this.state.anchor, 'bottom-start', () => this.state.close());
    if (!this.state.takesFocus) return;
    // A hidden panel cannot take the focus.
    if (this.state.anchor.getRect()) this.focus();
    else this.state.close();
  }

  #renderSuggestion(suggestion: Suggestion): TemplateResult {
    const { word, reason, explanation } = suggestion;
    const [{ finding }, { lang, reasons }] = [this.state, this.strings];
    const { prefix, removed, inserted, suffix } = diffSuggestion(finding.prose ?? finding.text, suggestion);
    // Screen readers do not announce <del>, and would read it as part of the word.
    const deletion = removed ? html`<del aria-hidden="true">${removed}</del>` : nothing;
    return html`
      <button class="suggestion" part="suggestion" @click=${(): void => this.state.choose(suggestion)}>
        <span class="word" lang="zh">${prefix}${deletion}<b>${inserted}</b>${suffix}</span>
        <span class="pinyin" lang="zh-Latn">${word.pinyin}</span>
        <span class="reason">${reasons[reason]}</span>
        ${explanation ? html`<span class="explanation">${formatExplanation(explanation, lang)}</span>` : nothing}
      </button>
    `;
  }

  get #buttons(): HTMLButtonElement[] {
    return [...this.renderRoot.querySelectorAll('button')];
  }

  readonly #onKeyDown = (event: KeyboardEvent): void => {
    const buttons = this.#buttons;
    const step = { ArrowDown: 1, ArrowUp: -1, Tab: event.shiftKey ? -1 : 1 }[event.key];
    if (step) {
      event.preventDefault();
      buttons.at((buttons.indexOf(event.target as HTMLButtonElement) + step) % buttons.length)?.focus();
    }
    // The page must not interpret Enter as "submit".
    if (step || event.key === 'Enter' || event.key === ' ') event.stopPropagation();
  };
}

defineElement('zhubi-popup', ZhubiPopup);
