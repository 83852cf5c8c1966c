import type { Replacement, Span } from '../../core/span.ts';
import type { ChangeListener, EditorAdapter } from '../adapter.ts';
import { CompositionTracker } from '../composition.ts';
import { scrollRectIntoView } from '../geometry.ts';
import { MirrorUnderlines } from './mirror-underlines.ts';
import { hasValueRanges, NativeUnderlines } from './native-underlines.ts';
import { isCheckable, replaceSpans, type TextField } from './text-field.ts';
import { measureTextRects } from './text-rects.ts';
import type { Underlines } from './underlines.ts';
import { watchField } from './watch-field.ts';

/** The adapter for a `<textarea>` or a text `<input>`. */
export class TextFieldAdapter implements EditorAdapter {
  readonly element: TextField;
  readonly #container: ParentNode;
  readonly #underlines: Underlines;
  readonly #composition: CompositionTracker;
  readonly #changeListeners = new Set<ChangeListener>();
  readonly #disposal = new AbortController();

  /** A mirror, where one is needed, is appended to `container`. */
  constructor(field: TextField, container: ParentNode) {
    this.element = field;
    this.#container = container;
    this.#underlines = hasValueRanges(field) ? new NativeUnderlines(field) : new MirrorUnderlines(field, container);
    const notifyListeners = (): void => this.#changeListeners.forEach((listener) => listener());
    // The tracker registers first, so that `isComposing` is current in the listeners of an `input` event.
    this.#composition = new CompositionTracker(field, notifyListeners, this.#disposal.signal, () => this.getText());
    watchField(field, notifyListeners, this.#disposal.signal);
  }

  get isComposing(): boolean {
    return this.#composition.isComposing;
  }

  getText(): string | undefined {
    return isCheckable(this.element) ? this.element.value : undefined;
  }

  onChange(listener: ChangeListener): void {
    this.#changeListeners.add(listener);
  }

  applyEdits(edits: readonly Replacement[]): boolean {
    return replaceSpans(this.element, edits);
  }

  getSelection(): Span | undefined {
    const { selectionStart: start, selectionEnd: end } = this.element;
    return start === null || end === null ? undefined : { start, end };
  }

  setCaret(offset: number): void {
    this.element.setSelectionRange(offset, offset);
  }

  onSelectionChange(listener: () => void): void {
    this.element.addEventListener('selectionchange', listener, { signal: this.#disposal.signal });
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
    return measureTextRects(this.element, this.#container);
  }

  getVisibleSpan(): Span {
    const { scrollTop, scrollHeight, clientHeight } = this.element;
    const lengthPerPixel = (this.getText()?.length ?? 0) / (scrollHeight || 1);
    return { start: scrollTop * lengthPerPixel, end: (scrollTop + clientHeight) * lengthPerPixel };
  }

  scrollIntoView(span: Span): void {
    if (this.getClientRects(span).length > 0) scrollRectIntoView(this.element, () => this.getClientRects(span)[0]);
  }

  saveScrollPosition(): () => void {
    // An <input> scrolls to its start when it loses the focus.
    const left = this.element.scrollLeft;
    return () => this.element.scrollTo({ left, behavior: 'instant' });
  }

  dispose(): void {
    this.#changeListeners.clear();
    this.#disposal.abort();
    this.#underlines.remove();
  }
}
