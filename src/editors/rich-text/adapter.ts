import type { Replacement, Span } from '../../core/span.ts';
import type { ChangeListener, EditorAdapter } from '../adapter.ts';
import { CompositionTracker } from '../composition.ts';
import { containsFocus } from '../focus.ts';
import { convertFromFrame, getClipRect, getWindow, scrollRectIntoView } from '../geometry.ts';
import { getEndOffset } from '../minimize-edit.ts';
import { splitIntoNodeEdits } from './node-edits.ts';
import { getSelectedRange, selectAndNotify } from './selection.ts';
import { TextModel } from './text-model.ts';
import { RichTextUnderlines } from './underlines.ts';
import { findEditorWriter } from './writers/index.ts';
import { createInputWriter } from './writers/input-events.ts';
import type { Writer } from './writers/writer.ts';

/** A longer text counts as covering the whole editor, because measuring it takes time linear in its length. */
const MAX_MEASURED_LENGTH = 2000;
/** How long an editor that renders asynchronously may take to show a fix. After that it is taken to have rejected it. */
const RENDER_TIMEOUT_MS = 500;

/** The adapter for a `contenteditable` element, which may be the body of a frame. */
export class RichTextAdapter implements EditorAdapter {
  readonly element: HTMLElement;
  readonly #model: TextModel;
  readonly #underlines: RichTextUnderlines;
  readonly #composition: CompositionTracker;
  readonly #inputWriter: Writer;
  readonly #changeListeners = new Set<ChangeListener>();
  readonly #disposal = new AbortController();
  /** Selecting inside an editable element would focus it, so `setCaret()` is deferred until it has the focus. */
  #deferredCaret?: { text: string; offset: number };
  /** A fix that the editor has accepted but not rendered. Until it has, DOM offsets do not match its model. */
  #unrenderedFix?: { previousText: string; caret: number; deadline: number };

  constructor(root: HTMLElement) {
    this.element = root;
    const { signal } = this.#disposal;
    this.#model = new TextModel(root, () => this.#onMutation());
    this.#underlines = new RichTextUnderlines(root, (span) => this.#model.getBoundaries(span), signal);
    this.#composition = new CompositionTracker(root, () => this.#notifyListeners(), signal);
    this.#inputWriter = createInputWriter(root, () => this.#model.text, signal);
    root.addEventListener('focusin', () => this.#applyDeferredCaret(), { signal });
  }

  get isComposing(): boolean {
    return this.#composition.isComposing;
  }

  getText(): string | undefined {
    return this.element.isContentEditable && this.element.ariaReadOnly !== 'true' ? this.#model.text : undefined;
  }

  onChange(listener: ChangeListener): void {
    this.#changeListeners.add(listener);
  }

  applyEdits(edits: readonly Replacement[]): boolean {
    if (this.isComposing || performance.now() < (this.#unrenderedFix?.deadline ?? 0)) return false;
    const previousText = this.#model.text;
    this.#deferredCaret = undefined;
    if (!this.#hasFocus) this.element.focus({ preventScroll: true });
    // An editor may render pending changes when it receives the focus.
    const nodeEdits = this.getText() === previousText ? splitIntoNodeEdits(this.#model, edits) : undefined;
    if (!nodeEdits?.length) return false;
    if (!(findEditorWriter(this.element, nodeEdits[0]) ?? this.#inputWriter)(nodeEdits)) return false;
    this.#unrenderedFix = { previousText, caret: getEndOffset(edits), deadline: performance.now() + RENDER_TIMEOUT_MS };
    this.#onMutation();
    return true;
  }

  getSelection(): Span | undefined {
    const caret = this.#getDeferredCaret();
    if (caret !== undefined) return { start: caret, end: caret };
    const range = getSelectedRange(this.element);
    const start = range && this.#model.getOffset(range.startContainer, range.startOffset);
    const end = range?.collapsed ? start : range && this.#model.getOffset(range.endContainer, range.endOffset);
    return start === undefined || end === undefined ? undefined : { start, end };
  }

  setCaret(offset: number): void {
    if (this.isComposing) return;
    this.#deferredCaret = { text: this.#model.text, offset };
    if (this.#hasFocus) this.#applyDeferredCaret();
  }

  onSelectionChange(listener: () => void): void {
    this.element.ownerDocument.addEventListener('selectionchange', listener, { signal: this.#disposal.signal });
  }

  setDecorations(spans: readonly Span[]): void {
    this.#underlines.draw(spans);
  }

  setActiveDecoration(span: Span | undefined): void {
    this.#underlines.highlight(span);
  }

  getClientRects(span: Span): DOMRect[] {
    return this.#underlines.getRects(span);
  }

  getTextRects(): DOMRect[] {
    const { element } = this;
    const { length } = this.#model.text;
    if (length <= MAX_MEASURED_LENGTH) return this.getClientRects({ start: 0, end: length });
    return [convertFromFrame(element, getClipRect(element))];
  }

  getVisibleSpan(): Span {
    const { element } = this;
    const contentTop = element.getBoundingClientRect().top - element.scrollTop;
    const lengthPerPixel = this.#model.text.length / (element.scrollHeight || 1);
    const { top, bottom } = getClipRect(element);
    return { start: (top - contentTop) * lengthPerPixel, end: (bottom - contentTop) * lengthPerPixel };
  }

  scrollIntoView(span: Span): void {
    const parent = this.#model.getNodeSpans(span).at(0)?.node.parentElement;
    if (!parent || this.getClientRects(span).length === 0) return;
    scrollRectIntoView(parent, () => this.#underlines.getLocalRects(span)[0]);
    if (this.#frame) scrollRectIntoView(this.#frame, () => this.getClientRects(span)[0]);
  }

  saveScrollPosition(): () => void {
    // A contenteditable element keeps its scroll position when it loses the focus.
    return () => undefined;
  }

  dispose(): void {
    this.#changeListeners.clear();
    this.#disposal.abort();
    this.#model.dispose();
  }

  get #frame(): Element | null {
    return this.element.ownerDocument === document ? null : getWindow(this.element).frameElement;
  }

  get #hasFocus(): boolean {
    // The body is a frame's active element even while the frame has no focus.
    return containsFocus(this.#frame ?? this.element);
  }

  #getDeferredCaret(): number | undefined {
    return this.#deferredCaret?.text === this.#model.text ? this.#deferredCaret.offset : undefined;
  }

  #applyDeferredCaret(): void {
    const offset = this.#getDeferredCaret();
    this.#deferredCaret = undefined;
    const caret = offset === undefined ? undefined : this.#model.getCaretSpan(offset);
    if (caret) selectAndNotify(caret);
  }

  #notifyListeners(): void {
    this.#changeListeners.forEach((listener) => listener());
  }

  #onMutation(): void {
    if (this.#disposal.signal.aborted) return;
    const fix = this.#unrenderedFix;
    if (fix && this.#model.text !== fix.previousText) {
      this.#unrenderedFix = undefined;
      if (performance.now() < fix.deadline) this.setCaret(fix.caret);
    }
    this.#notifyListeners();
    this.#underlines.repaint();
  }
}
