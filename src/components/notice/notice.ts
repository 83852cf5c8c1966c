import { autoUpdate } from '@floating-ui/dom';
import { html, LitElement, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { containsFocus } from '../../editors/focus.ts';
import { defineElement, showPanel } from '../panel.ts';
import { panelStyles } from '../panel.styles.ts';
import { isolatePointerEvents } from '../pointer-isolation.ts';
import type { Strings } from '../strings.ts';
import { positionIndicator } from './indicator-placement.ts';
import { noticeStyles } from './notice.styles.ts';

export interface NoticeAction {
  label: string;
  run(): void;
}

interface ProgressNotice {
  type: 'progress';
  label: string;
  /** From 0 to 1. */
  ratio: number;
}

interface MessageNotice {
  type: 'error' | 'warning' | 'offer';
  label: string;
  message: string;
  primaryAction?: NoticeAction;
  /** Replaces the Close button, which only closes the panel. */
  dismissAction?: NoticeAction;
}

export type Notice = ProgressNotice | MessageNotice;

/**
 * A small indicator at the edge of a field. It shows progress, or opens a panel with a message when the user
 * activates it. It is rendered inside `<zhubi-check>`.
 */
export class ZhubiNotice extends LitElement {
  static override styles = [panelStyles, noticeStyles];
  static override properties = {
    notice: { attribute: false },
    field: { attribute: false },
    getTextRects: { attribute: false },
    strings: { attribute: false },
    isOpen: { state: true },
  };

  declare notice: Notice;
  declare field: HTMLElement;
  declare getTextRects: () => DOMRect[];
  declare strings: Strings;
  declare private isOpen: boolean | undefined;
  #stopTrackingField?: () => void;
  #stopTrackingPanel?: () => void;
  #frameRequest = 0;

  constructor() {
    super();
    isolatePointerEvents(this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#stopTrackingField?.();
    this.#stopTrackingPanel?.();
    this.#stopTrackingField = this.#stopTrackingPanel = undefined;
    this.isOpen = false;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.requestUpdate();
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has('notice') && changed.get('notice')?.label !== this.notice.label) this.isOpen = false;
  }

  protected override render(): TemplateResult {
    const { notice, strings, isOpen = false } = this;
    if (notice.type === 'progress') {
      const percent = Math.floor(notice.ratio * 100);
      return html`
        <div
          class="panel indicator progress"
          part="notice indicator"
          lang=${strings.lang}
          role="progressbar"
          aria-label=${notice.label}
          aria-valuenow=${percent}
        >
          <span class="icon"></span><span class="label">${notice.label} ${percent}%</span>
        </div>
      `;
    }
    return html`
      <button
        class="panel indicator ${notice.type}"
        part="notice indicator"
        lang=${strings.lang}
        title=${notice.message}
        aria-label=${notice.label}
        aria-haspopup="dialog"
        aria-expanded=${isOpen}
        @click=${this.#onIndicatorClick}
        @keydown=${this.#onKeyDown}
      >
        <span class="icon"></span><span class="label">${notice.label}</span>
      </button>
      ${isOpen ? this.#renderMessage(notice) : nothing}
    `;
  }

  protected override updated(changed: PropertyValues): void {
    if (!this.isConnected) return;
    if (this.notice.type === 'progress') this.#indicator.style.setProperty('--ratio', String(this.notice.ratio));
    if (changed.has('field') || !this.#stopTrackingField) {
      this.#stopTrackingField?.();
      this.#stopTrackingField = this.#trackField();
    }
    // A new indicator has no position yet, and must not be painted without one.
    if (this.#indicator.dataset.size) this.#requestPlacement();
    else this.#positionIndicator();
    if (changed.has('isOpen')) {
      this.#stopTrackingPanel?.();
      this.#stopTrackingPanel = this.isOpen ? this.#trackPanel() : undefined;
    }
  }

  #renderMessage({ label, message, primaryAction, dismissAction }: MessageNotice): TemplateResult {
    const renderButton = (action: Partial<NoticeAction>, className: string): TemplateResult => {
      const onClick = (): void => {
        this.#close();
        action.run?.();
      };
      return html`<button class=${className} part="button" @click=${onClick}>${action.label}</button>`;
    };
    return html`
      <div
        class="panel message"
        part="notice message"
        popover="manual"
        role="dialog"
        lang=${this.strings.lang}
        aria-label=${label}
        aria-describedby="text"
        @keydown=${this.#onKeyDown}
      >
        <p id="text">${message}</p>
        ${primaryAction ? renderButton(primaryAction, 'primary') : nothing}
        ${renderButton(dismissAction ?? { label: this.strings.close }, 'secondary')}
      </div>
    `;
  }

  get #indicator(): HTMLElement {
    return this.renderRoot.querySelector('.indicator')!;
  }

  #close(): void {
    if (containsFocus(this)) this.field.focus({ preventScroll: true });
    this.isOpen = false;
  }

  #positionIndicator(): void {
    const indicator = this.#indicator;
    indicator.style.zIndex = String((parseInt(getComputedStyle(this.field).zIndex) || 0) + 1);
    this.toggleAttribute('measuring', true);
    const isVisible = positionIndicator(indicator, this.field, this.getTextRects);
    this.toggleAttribute('measuring', false);
    if (!isVisible) this.#close();
    indicator.style.visibility = isVisible ? 'visible' : 'hidden';
  }

  readonly #requestPlacement = (): void => {
    cancelAnimationFrame(this.#frameRequest);
    this.#frameRequest = requestAnimationFrame(() => this.#positionIndicator());
  };

  /** Repositions the indicator when the field moves, its text changes, or the page around it mutates. */
  #trackField(): () => void {
    const { field } = this;
    const observer = new MutationObserver(this.#requestPlacement);
    observer.observe(field.getRootNode(), { childList: true, attributes: true, subtree: true });
    field.addEventListener('input', this.#requestPlacement);
    const stopAutoUpdate = autoUpdate(field, null, this.#requestPlacement);
    return () => {
      observer.disconnect();
      field.removeEventListener('input', this.#requestPlacement);
      stopAutoUpdate();
      cancelAnimationFrame(this.#frameRequest);
    };
  }

  /** Shows the message panel, and closes it on Escape or when the user interacts with anything else. */
  #trackPanel(): () => void {
    const panel = this.renderRoot.querySelector<HTMLElement>('.message')!;
    const anchor = { element: this.#indicator, getRect: () => this.#indicator.getBoundingClientRect() };
    const stopPositioning = showPanel(panel, anchor, 'bottom-end', () => this.#close());
    // A pointer leaves the focus in the field, so that a virtual keyboard stays open.
    if (containsFocus(this)) panel.querySelector('button')!.focus({ preventScroll: true });

    const listeners = new AbortController();
    const options = { signal: listeners.signal, capture: true };
    const closeIfOutside = (event: Event): void => {
      if (!event.composedPath().includes(this)) this.isOpen = false;
    };
    const closeOnEscape = (event: KeyboardEvent): void => {
      if (event.key !== 'Escape' || event.isComposing) return;
      event.preventDefault();
      event.stopPropagation();
      this.#close();
    };
    for (const type of ['click', 'focusin', 'input']) addEventListener(type, closeIfOutside, options);
    addEventListener('keydown', closeOnEscape, options);
    return () => {
      listeners.abort();
      stopPositioning();
    };
  }

  readonly #onIndicatorClick = (): void => {
    this.isOpen = !this.isOpen;
  };

  /** The page must not interpret Enter on a button as "submit". */
  readonly #onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Enter' || event.key === ' ') event.stopPropagation();
  };
}

defineElement('zhubi-notice', ZhubiNotice);
