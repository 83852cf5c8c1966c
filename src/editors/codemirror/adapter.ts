import { isolateHistory } from '@codemirror/commands';
import type { Text } from '@codemirror/state';
import { EditorView, type ViewUpdate } from '@codemirror/view';
import type { Replacement, Span } from '../../core/span.ts';
import type { ChangeListener, EditorAdapter } from '../adapter.ts';
import { findFirstIndex } from '../../core/binary-search.ts';
import { CompositionTracker } from '../composition.ts';
import { scrollRectIntoView } from '../geometry.ts';
import { getEndOffset, minimizeEdit } from '../minimize-edit.ts';
import { RichTextUnderlines } from '../rich-text/underlines.ts';

/** The adapter for CodeMirror 6. It reads the whole document from the state, and paints what the view has rendered. */
export class CodeMirrorAdapter implements EditorAdapter {
  readonly element: HTMLElement;
  readonly #view: EditorView;
  readonly #underlines: RichTextUnderlines;
  readonly #composition: CompositionTracker;
  readonly #changeListeners = new Set<ChangeListener>();
  readonly #selectionListeners = new Set<() => void>();
  readonly #disposal = new AbortController();
  #spans: readonly Span[] = [];
  #cache?: { doc: Text; text: string };

  constructor(view: EditorView) {
    this.element = view.contentDOM;
    this.#view = view;
    const { signal } = this.#disposal;
    this.#underlines = new RichTextUnderlines(this.element, (span) => this.#getBoundaries(span), signal);
    this.#composition = new CompositionTracker(this.element, () => this.#notifyListeners(), signal);
  }

  get isComposing(): boolean {
    return this.#composition.isComposing;
  }

  /** Call it after each update of the view, once the DOM is current. */
  handleUpdate(update: ViewUpdate): void {
    const changes: Replacement[] = [];
    update.changes.iterChanges((start, end, _from, _to, text) => changes.push({ start, end, text: text.toString() }));
    this.#notifyListeners(changes);
    if (update.selectionSet) this.#selectionListeners.forEach((listener) => listener());
    this.setDecorations(this.#spans);
  }

  getText(): string | undefined {
    const { state } = this.#view;
    if (state.readOnly || !state.facet(EditorView.editable)) return undefined;
    if (this.#cache?.doc !== state.doc) this.#cache = { doc: state.doc, text: state.doc.toString() };
    return this.#cache.text;
  }

  onChange(listener: ChangeListener): void {
    this.#changeListeners.add(listener);
  }

  applyEdits(edits: readonly Replacement[]): boolean {
    const [view, source] = [this.#view, this.getText()];
    if (source === undefined || this.isComposing) return false;
    const transaction = view.state.update({
      changes: edits
        .map((edit) => minimizeEdit(source, edit))
        .map(({ start, end, text }) => ({ from: start, to: end, insert: text })),
      selection: { anchor: getEndOffset(edits) },
      userEvent: 'input.spelling',
      annotations: isolateHistory.of('full'),
    });
    // A change filter protects the text.
    if (!transaction.docChanged) return false;
    view.dispatch(transaction);
    view.focus();
    return true;
  }

  getSelection(): Span {
    const { from, to } = this.#view.state.selection.main;
    return { start: from, end: to };
  }

  setCaret(offset: number): void {
    if (!this.isComposing)
      this.#view.dispatch({ selection: { anchor: Math.min(offset, this.#view.state.doc.length) } });
  }

  onSelectionChange(listener: () => void): void {
    this.#selectionListeners.add(listener);
  }

  setDecorations(spans: readonly Span[]): void {
    this.#spans = spans;
    const { from, to } = this.#view.viewport;
    const [first, last] = [from, to].map((offset) => findFirstIndex(spans, ({ start }) => start >= offset));
    this.#underlines.draw(spans.slice(first, last));
  }

  setActiveDecoration(span: Span | undefined): void {
    this.#underlines.highlight(span);
  }

  getClientRects(span: Span): DOMRect[] {
    return this.#underlines.getRects(span);
  }

  getTextRects(): DOMRect[] {
    return this.#view.visibleRanges.flatMap(({ from, to }) => this.getClientRects({ start: from, end: to }));
  }

  getVisibleSpan(): Span {
    const { from, to } = this.#view.viewport;
    return { start: from, end: to };
  }

  scrollIntoView(span: Span): void {
    const view = this.#view;
    if (span.end > view.state.doc.length) return;
    if (!this.#getBoundaries(span)) {
      view.dispatch({ effects: EditorView.scrollIntoView(span.start, { y: 'center' }) });
      // Reading the layout makes the view scroll and render now, instead of in the next frame.
      view.coordsAtPos(span.start);
    }
    if (this.getClientRects(span).length > 0) scrollRectIntoView(this.element, () => this.getClientRects(span)[0]);
  }

  saveScrollPosition(): () => void {
    // CodeMirror keeps its scroll position when it loses the focus.
    return () => undefined;
  }

  dispose(): void {
    this.#changeListeners.clear();
    this.#selectionListeners.clear();
    this.#spans = [];
    this.#disposal.abort();
  }

  #notifyListeners(changes?: readonly Replacement[]): void {
    this.#changeListeners.forEach((listener) => listener(changes));
  }

  #getBoundaries({ start, end }: Span): StaticRangeInit | undefined {
    const view = this.#view;
    if (!view.visibleRanges.some(({ from, to }) => from <= start && end <= to)) return undefined;
    const [first, last] = [view.domAtPos(start, 1), view.domAtPos(end, -1)];
    return { startContainer: first.node, startOffset: first.offset, endContainer: last.node, endOffset: last.offset };
  }
}
