import type { ReactiveController, ReactiveElement } from 'lit';
import type { Finding, Suggestion } from '../../core/api.ts';
import type { EditorController, Fix } from '../../editors/controller.ts';
import { containsFocus } from '../../editors/focus.ts';
import type { PopupState } from '../popup/popup.ts';
import type { EventDispatcher } from './events.ts';

/** Opens, steps and closes the popup for one field, and applies the user's choice. */
export class ReviewController implements ReactiveController {
  popup?: PopupState;
  readonly #host: ReactiveElement;
  readonly #editor: EditorController;
  readonly #dispatchEvent: EventDispatcher;
  #textAtOpening = '';
  #restoreScrollPosition?: () => void;

  /** The controller and its listeners are removed when `signal` aborts. */
  constructor(host: ReactiveElement, editor: EditorController, dispatchEvent: EventDispatcher, signal: AbortSignal) {
    this.#host = host;
    this.#editor = editor;
    this.#dispatchEvent = dispatchEvent;
    host.addController(this);
    signal.addEventListener('abort', () => {
      host.removeController(this);
      this.popup = undefined;
    });

    const field = editor.adapter.element;
    field.addEventListener('click', ({ clientX, clientY }) => this.#onClick(clientX, clientY), { signal });
    field.addEventListener('compositionstart', () => this.#close(), { signal });
    host.renderRoot.addEventListener('focusin', (event) => this.#onFocusIn(event as FocusEvent), { signal });
    for (const target of [field, host.renderRoot]) {
      // A rich editor binds Escape and Alt+ArrowDown itself, so they are taken in the capture phase.
      target.addEventListener('keydown', (event) => this.#onKeyDown(event as KeyboardEvent), {
        signal,
        capture: target === field,
      });
      target.addEventListener('focusout', (event) => this.#onFocusOut(event as FocusEvent), { signal });
    }
  }

  /** Closes the popup if the text has changed or its finding no longer exists. */
  hostUpdate(): void {
    const { text, findings } = this.#editor;
    const finding = this.popup?.finding;
    if (finding && (text !== this.#textAtOpening || !findings.some(({ start }) => start === finding.start)))
      this.#close();
  }

  applyFixes(fixes: readonly Fix[]): boolean {
    this.#close();
    const isFixed = this.#editor.applyFixes(fixes);
    if (isFixed) for (const fix of fixes) this.#dispatchEvent('zhubi-fix', { ...fix, field: this.#editor.field });
    return isFixed;
  }

  ignore(finding: Finding): void {
    this.#close();
    this.#editor.ignored = [...this.#editor.ignored, { start: finding.start, end: finding.end }];
    this.#dispatchEvent('zhubi-ignore', { finding, field: this.#editor.field });
  }

  /** Opens the finding after or before the open one or the caret, with wraparound. Returns false if there is none. */
  openAdjacent(direction: 1 | -1): boolean {
    const { findings, adapter } = this.#editor;
    const offset = this.popup?.finding.start ?? (adapter.getSelection()?.start ?? 0) - 0.5;
    const finding =
      direction > 0
        ? (findings.find(({ start }) => start > offset) ?? findings.at(0))
        : (findings.findLast(({ start }) => start < offset) ?? findings.at(-1));
    if (!finding) return false;
    this.#editor.reveal(finding);
    this.#open(finding, true);
    return true;
  }

  get #popupHasFocus(): boolean {
    return this.#host.shadowRoot?.activeElement?.localName === 'zhubi-popup';
  }

  #open(finding: Finding, takesFocus: boolean): void {
    const editor = this.#editor;
    if (takesFocus) editor.adapter.scrollIntoView(finding);
    this.#textAtOpening = editor.text;
    this.#restoreScrollPosition = editor.adapter.saveScrollPosition();
    this.popup = {
      finding,
      anchor: { element: editor.field, getRect: () => editor.getVisibleRect(finding) },
      takesFocus,
      choose: (suggestion) => this.#choose(finding, suggestion),
      ignore: () => this.ignore(finding),
      close: () => this.#close(),
    };
    this.#host.requestUpdate();
  }

  #choose(finding: Finding, suggestion: Suggestion): void {
    // The fix maps this caret to the end of the replacement, where typing it would leave the caret.
    this.#editor.adapter.setCaret(finding.end);
    this.applyFixes([{ finding, suggestion }]);
  }

  #close(): void {
    if (!this.popup) return;
    this.popup = undefined;
    if (this.#popupHasFocus) this.#editor.adapter.element.focus({ preventScroll: true });
    this.#host.requestUpdate();
  }

  #onClick(x: number, y: number): void {
    const finding = this.#editor.getFindingAtPoint(x, y);
    if (finding) this.#open(finding, false);
    else this.#close();
  }

  #onFocusIn({ relatedTarget }: FocusEvent): void {
    if (this.popup && relatedTarget === this.#editor.adapter.element) this.#restoreScrollPosition?.();
  }

  #onFocusOut({ relatedTarget }: FocusEvent): void {
    const { field, adapter } = this.#editor;
    if (relatedTarget === adapter.element) return;
    const { popup } = this;
    // During `focusout` no element has the focus yet.
    setTimeout(() => {
      if (this.popup === popup && !this.#popupHasFocus && !containsFocus(field)) this.#close();
    });
  }

  #onKeyDown(event: KeyboardEvent): void {
    // Safari identifies the key that ends a composition only by keyCode 229.
    // eslint-disable-next-line @typescript-eslint/no-deprecated
    if (event.isComposing || event.keyCode === 229 || !this.#handleKey(event)) return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** Returns whether the key was consumed. */
  #handleKey({ key, shiftKey, altKey, ctrlKey, metaKey, currentTarget }: KeyboardEvent): boolean {
    if (ctrlKey || metaKey) return false;
    if (key === 'F8' && !altKey) return this.openAdjacent(shiftKey ? -1 : 1);
    if (key === 'ArrowDown' && altKey) {
      const finding = this.popup?.finding ?? this.#editor.getFindingsAtCaret().at(-1);
      if (finding) this.#open(finding, true);
      return finding !== undefined;
    }
    const wasOpen = this.popup !== undefined;
    if (key === 'Escape' || (currentTarget === this.#editor.adapter.element && /^(?:Arrow|Page|Home|End)/.test(key)))
      this.#close();
    return wasOpen && key === 'Escape';
  }
}
