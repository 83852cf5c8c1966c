import { describeObstacle, getEditableRoot, isEditable, isEditor, isFrame, isRendered } from './discovery.ts';
import { getOwner, type Owner } from './ownership.ts';
import { inheritPasswordState } from './text-field/password.ts';
import { isTextField } from './text-field/text-field.ts';

/** An element that should be checked and cannot be. */
export interface UncheckedElement {
  element: HTMLElement;
  /** The explanation, for the developer. */
  message: string;
}

export interface ScanResult {
  /** In document order. They include fields that are read-only or disabled for now. */
  fields: HTMLElement[];
  unchecked?: UncheckedElement;
}

const OBSERVER_OPTIONS = {
  subtree: true,
  childList: true,
  attributeFilter: ['type', 'contenteditable', 'disabled', 'readonly', 'hidden', 'aria-hidden', 'spellcheck'],
};

/** Finds the fields in a subtree, open shadow roots included, and reports when a new scan may find others. */
export class FieldScanner {
  readonly #owner: Owner;
  readonly #onChange: () => void;
  readonly #mutationObserver: MutationObserver;
  readonly #resizeObserver: ResizeObserver;
  #listeners?: AbortController;
  /** Every editor of the last scan, and whether it was rendered. */
  #editors = new Map<HTMLElement, boolean>();
  #fields: HTMLElement[] = [];

  /** Subtrees that have another owner than `owner` are skipped. */
  constructor(owner: Owner, onChange: () => void) {
    this.#owner = owner;
    this.#onChange = onChange;
    this.#mutationObserver = new MutationObserver((records) => this.#affectsFields(records) && onChange());
    // A style change shows or hides a field without an observed mutation.
    this.#resizeObserver = new ResizeObserver((entries) => {
      const fields = entries.map(({ target }) => target as HTMLElement);
      if (fields.some((field) => isRendered(field) !== this.#editors.get(field))) setTimeout(onChange);
    });
  }

  /** Whether there are mutations that `onChange` has not reported yet. It then never will. */
  takePendingChange(): boolean {
    return this.#affectsFields(this.#mutationObserver.takeRecords());
  }

  /** Scans `scope` and its descendants, and observes them until the next call or `stop()`. */
  scan(scope: HTMLElement): ScanResult {
    this.stop();
    const { signal } = (this.#listeners = new AbortController());
    const [editors, frames]: HTMLElement[][] = [[], []];
    const observe = (root: Node): void => {
      this.#mutationObserver.observe(root, OBSERVER_OPTIONS);
      // A custom element's upgrade adds a shadow root without an observed mutation.
      root.addEventListener('focusin', (event) => this.#onFocusIn(event), { signal });
    };
    const visitChildren = (parent: ParentNode): void => {
      for (let child = parent.firstElementChild; child; child = child.nextElementSibling)
        if ((getOwner(child) ?? this.#owner) === this.#owner) visit(child);
    };
    const visit = (element: Element): void => {
      if (isFrame(element)) {
        frames.push(element);
        element.addEventListener('load', this.#onChange, { signal });
        if (element.contentDocument) observe(element.contentDocument);
      }
      // An editor that is read-only for now keeps its binding.
      const wasEditor = this.#editors.has(element as HTMLElement) && getEditableRoot(element as HTMLElement);
      if (isEditor(element) || wasEditor) return void editors.push(element as HTMLElement);
      if (element.shadowRoot && getOwner(element) !== element) {
        observe(element.shadowRoot);
        visitChildren(element.shadowRoot);
      }
      visitChildren(element);
    };
    observe(scope);
    visit(scope);
    this.#trackEditors(editors);
    this.#fields = this.#selectFields(editors.filter((editor) => !describeObstacle(editor)));
    // A frame beside a field is more likely a video or a captcha than an editor.
    const element = [...editors, ...(editors.length > 0 ? [] : frames)].find(
      (editor) => describeObstacle(editor) && isRendered(editor),
    );
    return { fields: this.#fields, unchecked: element && { element, message: describeObstacle(element)! } };
  }

  stop(): void {
    this.#listeners?.abort();
    this.#mutationObserver.disconnect();
    this.#resizeObserver.disconnect();
  }

  #trackEditors(editors: readonly HTMLElement[]): void {
    const removed = [...this.#editors.keys()].filter((editor) => !editor.isConnected);
    const added = editors.filter((editor) => !this.#editors.has(editor));
    if (removed.length === added.length) added.forEach((editor, index) => inheritPasswordState(removed[index], editor));
    // isRendered() recalculates styles, so it is skipped in the usual case of one field.
    this.#editors = new Map(editors.map((editor) => [editor, editors.length === 1 || isRendered(editor)]));
    if (editors.length > 1) for (const editor of editors) this.#resizeObserver.observe(editor);
  }

  #selectFields(candidates: readonly HTMLElement[]): HTMLElement[] {
    // isEditable() also records passwords, so it is called for hidden fields too.
    const editableFields = candidates.filter(isEditable);
    const renderedFields = candidates.filter((field) => this.#editors.get(field));
    if (renderedFields.length > 0) return renderedFields;
    // The whole scope is hidden, as in a closed dialog.
    const retainedFields = candidates.filter((field) => this.#fields.includes(field));
    const field = editableFields.find((other) => !isTextField(other)) ?? editableFields.at(0);
    return retainedFields.length > 0 || !field ? retainedFields : [field];
  }

  #isInsideEditor(node: Node | null): boolean {
    for (; node; node = node.parentNode) {
      const frame = (node as Partial<Document>).defaultView?.frameElement;
      if (this.#editors.has((frame ?? node) as HTMLElement)) return true;
    }
    return false;
  }

  /** Typing mutates a rich editor's descendants, which must not cost a scan. */
  #affectsFields(records: readonly MutationRecord[]): boolean {
    return records.some(({ type, target }) =>
      type === 'attributes'
        ? !this.#isInsideEditor(target.parentElement) || target.nodeName === 'BODY'
        : !this.#isInsideEditor(target),
    );
  }

  #onFocusIn(event: Event): void {
    if (!event.composedPath().some((node) => this.#fields.includes(node as HTMLElement))) this.#onChange();
  }
}
