import type { ReactiveController, ReactiveElement } from 'lit';
import type { Finding, ZhubiError } from '../../core/api.ts';
import { MAX_TEXT_LENGTH } from '../../core/limits.ts';
import type { Notice } from '../notice/notice.ts';
import { getStrings, type Strings } from '../strings.ts';
import { isRetryable, type CheckerController } from './checker-controller.ts';
import type { Status } from './events.ts';
import type { FieldController } from './field-controller.ts';

type Host = ReactiveElement & { status: Status; error: ZhubiError | undefined; findings: readonly Finding[] };

/** Derives the notice and the text of the live region from an element's state. */
export class NoticeController implements ReactiveController {
  notice?: Notice;
  /** The element that the notice is positioned at. */
  anchor?: HTMLElement;
  /** The text of the live region. */
  announcement = '';
  readonly #host: Host;
  readonly #field: FieldController;
  readonly #checker: CheckerController;
  #isLowMemoryDismissed = false;

  constructor(host: Host, field: FieldController, checker: CheckerController) {
    this.#host = host;
    this.#field = field;
    this.#checker = checker;
    host.addController(this);
  }

  get strings(): Strings {
    return getStrings(this.anchor ?? this.#host);
  }

  /** The rectangles of the text in `anchor`. An unsupported editor has no adapter, so its whole box counts as text. */
  readonly getTextRects = (): DOMRect[] => {
    const editor = this.#field.editors.find(({ field }) => field === this.anchor);
    if (editor) return editor.adapter.getTextRects();
    return this.anchor ? [this.anchor.getBoundingClientRect()] : [];
  };

  hostUpdate(): void {
    const { status, error, findings, shadowRoot } = this.#host;
    const { editors, activeEditor, markupError } = this.#field;
    const editor = editors.find(({ state }) => state.type === 'failed' && state.error === error) ?? activeEditor;
    this.anchor = markupError && markupError.error === error ? markupError.element : editor?.field;
    const previous = this.notice;
    const notice = (this.notice = status === 'idle' || !this.anchor ? undefined : this.#createNotice());
    // The render removes the focused button, which would move the focus to the body.
    if (notice?.label !== previous?.label && shadowRoot?.activeElement?.localName === 'zhubi-notice')
      (editor && editor.field === this.anchor ? editor.adapter.element : this.anchor)?.focus({ preventScroll: true });

    if (notice?.type === 'error') this.announcement = notice.message;
    else if (notice?.type === 'warning' && notice.label !== previous?.label) this.announcement = notice.message;
    else if (status === 'ready' && (findings.length > 0 || this.announcement))
      this.announcement = this.strings.count(findings.length);
  }

  #createNotice(): Notice | undefined {
    const { strings } = this;
    const { labels } = strings;
    const checker = this.#checker;
    const { progress, upgradeError, offeredBytes, info } = checker;
    const { error } = this.#host;
    const fieldState = this.#field.activeEditor?.state;
    const retry = { label: strings.retry, run: () => checker.retry() };
    const decline = { label: strings.decline, run: () => checker.declineConsent() };

    if (error) {
      const primaryAction = isRetryable(error) ? retry : undefined;
      const isSyntaxError =
        error.code === 'input' && this.#field.editors.every(({ text }) => text.length <= MAX_TEXT_LENGTH);
      const message = isSyntaxError ? strings.syntaxError : strings.errors[error.code];
      return { type: 'error', label: labels.error, message, primaryAction };
    }
    // `total` is 0 until the manifest has been downloaded.
    if (progress) return { type: 'progress', label: strings.loading, ratio: progress.loaded / (progress.total || 1) };
    if (fieldState?.type === 'stale' && fieldState.done !== undefined)
      return { type: 'progress', label: strings.checking, ratio: fieldState.done };
    if (upgradeError) {
      const message = strings.upgradeError;
      return { type: 'warning', label: labels.upgradeError, message, primaryAction: retry, dismissAction: decline };
    }
    if (info?.encoderFailure && !this.#isLowMemoryDismissed) {
      const dismissAction = { label: strings.close, run: () => this.#dismissLowMemory() };
      return { type: 'warning', label: labels.lowMemory, message: strings.lowMemory, dismissAction };
    }
    if (!offeredBytes) return undefined;
    const primaryAction = { label: strings.download, run: () => checker.grantConsent() };
    const message = strings.offer(Math.round(offeredBytes / 1e6));
    return { type: 'offer', label: labels.offer, message, primaryAction, dismissAction: decline };
  }

  #dismissLowMemory(): void {
    this.#isLowMemoryDismissed = true;
    this.#host.requestUpdate();
  }
}
