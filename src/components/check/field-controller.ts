import type { ReactiveController, ReactiveElement } from 'lit';
import type { Finding } from '../../core/api.ts';
import { getErrorMessage, ZhubiError } from '../../core/errors.ts';
import type { AdapterFactory } from '../../editors/adapter.ts';
import { EditorController, type CheckFunction } from '../../editors/controller.ts';
import { createAdapter, describeObstacle, getEditableRoot, isFrame } from '../../editors/discovery.ts';
import { FieldScanner, type ScanResult, type UncheckedElement } from '../../editors/field-scanner.ts';
import { containsFocus } from '../../editors/focus.ts';
import { setOwner } from '../../editors/ownership.ts';

type Host = ReactiveElement & { field: HTMLElement | undefined; createAdapter: AdapterFactory | undefined };

interface FieldCallbacks {
  check: CheckFunction;
  /** Called when `editor` becomes the active one. `signal` aborts when it no longer is. */
  onActivate(editor: EditorController, signal: AbortSignal): void;
  /** Called when a field receives the focus. */
  onFocus(event: FocusEvent): void;
  onChange(): void;
}

/** Binds an element to the fields that it wraps, or to those in its `field` property, and detects unsupported markup. */
export class FieldController implements ReactiveController {
  /** One for each field, in document order. */
  editors: readonly EditorController[] = [];
  /** The editor that was last focused or acted on. Before that, the first that may be read. */
  activeEditor?: EditorController;
  /** Set while the host covers an element that it cannot check. */
  markupError?: { element: HTMLElement; error: ZhubiError };
  readonly #host: Host;
  readonly #callbacks: FieldCallbacks;
  readonly #bindings = new Map<EditorController, AbortController>();
  #scanner?: FieldScanner;
  /** The host's properties at the last scan. */
  #scanned?: Pick<Host, 'field' | 'createAdapter'>;
  #activation?: AbortController;
  #merged: { sources: (readonly Finding[])[]; findings: readonly Finding[] } = { sources: [], findings: [] };

  constructor(host: Host, callbacks: FieldCallbacks) {
    this.#host = host;
    this.#callbacks = callbacks;
    host.addController(this);
    setOwner(host, host);
  }

  /** The findings of all editors. It is the same array until one of them changes. */
  get findings(): readonly Finding[] {
    const sources = this.editors.map(({ findings }) => findings).filter(({ length }) => length > 0);
    const previous = this.#merged.sources;
    if (sources.length !== previous.length || sources.some((source, index) => source !== previous[index]))
      this.#merged = { sources, findings: sources.length === 1 ? sources[0] : sources.flat() };
    return this.#merged.findings;
  }

  hostConnected(): void {
    this.#scanned = undefined;
    // Before the first render there is no slot, so no descendant is visible.
    void this.#host.updateComplete.then(this.#rescan);
  }

  hostDisconnected(): void {
    this.#scanner?.stop();
    this.#rescan();
  }

  hostUpdate(): void {
    this.updateBindings();
  }

  /** Updates `editors` and `markupError`, if the host's properties or the DOM have changed. */
  updateBindings(): void {
    const [{ field, createAdapter }, scanned] = [this.#host, this.#scanned];
    const hasNewProperties = !scanned || scanned.field !== field || scanned.createAdapter !== createAdapter;
    if (hasNewProperties || this.#scanner?.takePendingChange()) this.#rescan();
  }

  /** The editor that reported `finding`. For a copy of a finding, an editor that has an equal one. */
  findEditor(finding: Finding): EditorController | undefined {
    const isEqual = ({ start, text }: Finding): boolean => start === finding.start && text === finding.text;
    return (
      this.editors.find((editor) => editor.hasReported(finding)) ??
      [this.activeEditor, ...this.editors].find((editor) => editor?.findings.some(isEqual)) ??
      (this.editors.length === 1 ? this.editors[0] : undefined)
    );
  }

  recheckAll(): void {
    for (const editor of this.editors) editor.recheck();
  }

  activate(editor: EditorController | undefined): void {
    if (editor === this.activeEditor) return;
    this.#activation?.abort();
    this.activeEditor = editor;
    this.#activation = new AbortController();
    if (editor) this.#callbacks.onActivate(editor, this.#activation.signal);
    this.#host.requestUpdate();
  }

  #findFields(): ScanResult {
    const host = this.#host;
    const { field } = host;
    if (!host.isConnected) return { fields: [] };
    const scanner = (this.#scanner ??= new FieldScanner(host, this.#rescan));
    if (field && host.createAdapter) {
      scanner.stop();
      return { fields: [field] };
    }
    const result = scanner.scan(field ?? host);
    if (!field || result.fields.length > 0 || result.unchecked) return result;
    const obstacle = describeObstacle(field);
    // It is a rich editor that is read-only for now.
    if (!obstacle && getEditableRoot(field)) return { fields: [field] };
    const message =
      obstacle ?? `<${field.localName}> is not a text field or a contenteditable element, and contains none.`;
    return { fields: [], unchecked: { element: field, message } };
  }

  readonly #rescan = (): void => {
    const { field, createAdapter } = this.#host;
    const hasNewFactory = createAdapter !== this.#scanned?.createAdapter;
    this.#scanned = { field, createAdapter };
    const result = this.#findFields();
    const previous = this.editors;
    const isRetained = (editor: EditorController): boolean =>
      !hasNewFactory &&
      result.fields.includes(editor.field) &&
      // A frame that reloads has a new body.
      (!!createAdapter || !isFrame(editor.field) || getEditableRoot(editor.field) === editor.adapter.element);
    for (const editor of previous) if (!isRetained(editor)) this.#unbind(editor);
    const editors = (this.editors = result.fields.flatMap((element) => {
      try {
        return previous.find((editor) => editor.field === element && this.#bindings.has(editor)) ?? this.#bind(element);
      } catch (error) {
        result.unchecked = { element, message: `The adapter could not be created: ${getErrorMessage(error)}` };
        return [];
      }
    }));
    const hasNewMarkup = this.#setMarkupError(result.unchecked);
    const added = editors.filter((editor) => !previous.includes(editor));
    this.activate(
      added.find((editor) => containsFocus(editor.field)) ??
        editors.find((editor) => editor === this.activeEditor) ??
        editors.find((editor) => editor.adapter.getText() !== undefined) ??
        editors.at(0),
    );
    for (const editor of added) editor.recheck();
    if (hasNewMarkup || editors.length !== previous.length) this.#callbacks.onChange();
  };

  /** Returns whether the error has changed. */
  #setMarkupError(unchecked: UncheckedElement | undefined): boolean {
    const current = this.markupError;
    if (unchecked?.element === current?.element && unchecked?.message === current?.error.message) return false;
    this.markupError = unchecked && { element: unchecked.element, error: new ZhubiError('option', unchecked.message) };
    return true;
  }

  #bind(field: HTMLElement): EditorController {
    const adapter = this.#host.createAdapter?.(field) ?? createAdapter(field, this.#host.renderRoot);
    const editor = new EditorController(adapter, this.#callbacks.check, this.#callbacks.onChange, field);
    const binding = new AbortController();
    this.#bindings.set(editor, binding);
    const options = { signal: binding.signal, capture: true };
    for (const type of ['focus', 'pointerdown'])
      adapter.element.addEventListener(type, () => this.activate(editor), options);
    adapter.element.addEventListener('focus', this.#callbacks.onFocus, options);
    return editor;
  }

  #unbind(editor: EditorController): void {
    editor.dispose();
    this.#bindings.get(editor)?.abort();
    this.#bindings.delete(editor);
  }
}
