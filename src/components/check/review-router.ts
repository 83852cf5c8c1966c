import type { ReactiveElement } from 'lit';
import type { Finding } from '../../core/api.ts';
import type { EditorController, Fix } from '../../editors/controller.ts';
import type { PopupState } from '../popup/popup.ts';
import type { EventDispatcher } from './events.ts';
import type { FieldController } from './field-controller.ts';
import { ReviewController } from './review-controller.ts';

/** Passes an element's commands to the `ReviewController` of the field that they concern, which becomes the active one. */
export class ReviewRouter {
  readonly #host: ReactiveElement;
  readonly #fields: FieldController;
  readonly #dispatchEvent: EventDispatcher;
  #activeReview?: ReviewController;

  constructor(host: ReactiveElement, fields: FieldController, dispatchEvent: EventDispatcher) {
    this.#host = host;
    this.#fields = fields;
    this.#dispatchEvent = dispatchEvent;
  }

  get popup(): PopupState | undefined {
    return this.#activeReview?.popup;
  }

  /** Call it when `editor` becomes the active one. `signal` aborts when it no longer is. */
  bindEditor(editor: EditorController, signal: AbortSignal): void {
    this.#activeReview = new ReviewController(this.#host, editor, this.#dispatchEvent, signal);
    signal.addEventListener('abort', () => (this.#activeReview = undefined));
  }

  /** Returns whether every field has applied its fixes. */
  applyFixes(fixes: readonly Fix[]): boolean {
    const groups = [...Map.groupBy(fixes, ({ finding }) => this.#fields.findEditor(finding))];
    const results = groups.map(([editor, group]) => this.#activateReview(editor)?.applyFixes(group));
    return results.length > 0 && results.every(Boolean);
  }

  ignore(finding: Finding): void {
    this.#activateReview(this.#fields.findEditor(finding))?.ignore(finding);
  }

  openAdjacent(direction: 1 | -1): void {
    const editor = [this.#fields.activeEditor, ...this.#fields.editors].find((other) => other?.findings.length);
    this.#activateReview(editor)?.openAdjacent(direction);
  }

  #activateReview(editor: EditorController | undefined): ReviewController | undefined {
    if (editor) this.#fields.activate(editor);
    return editor && this.#activeReview;
  }
}
