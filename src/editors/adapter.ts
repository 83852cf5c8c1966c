import type { Replacement, Span } from '../core/span.ts';

/** `changes` are sorted, and refer to the text before the edit. An editor that does not know them omits them. */
export type ChangeListener = (changes?: readonly Replacement[]) => void;

/**
 * All that zhubi knows about one editor. Offsets are UTF-16 offsets into `getText()`, and rectangles are in the viewport
 * coordinates of the window that zhubi runs in.
 */
export interface EditorAdapter {
  /** The element that receives the editor's focus, key, pointer and composition events. */
  readonly element: HTMLElement;
  /** Whether an input method is composing, so that the text may contain raw pinyin. */
  readonly isComposing: boolean;

  /** The text to check, or undefined while it may not be read, as in a password or a read-only editor. */
  getText(): string | undefined;
  /** Calls `listener`, until `dispose()`, whenever `getText()` or `isComposing` may have changed. */
  onChange(listener: ChangeListener): void;
  /** Applies sorted, disjoint `edits` as one undo step. Returns false if the editor rejects them. */
  applyEdits(edits: readonly Replacement[]): boolean;

  /** Undefined if the editor has no selection. */
  getSelection(): Span | undefined;
  /** Collapses the selection at `offset`, without moving the focus. */
  setCaret(offset: number): void;
  /** Calls `listener`, until `dispose()`, whenever the selection has changed. */
  onSelectionChange(listener: () => void): void;

  /** Underlines the sorted `spans`, in place of the previous ones. */
  setDecorations(spans: readonly Span[]): void;
  /** Highlights one decorated span, or none. */
  setActiveDecoration(span: Span | undefined): void;
  /** The rectangles of a decorated span, one per line. Empty if the editor has not rendered it. */
  getClientRects(span: Span): DOMRect[];
  /** Rectangles that cover all visible text, which the indicator must not overlap. */
  getTextRects(): DOMRect[];

  /** An estimate of the part of the text that is in the editor's scrollport. */
  getVisibleSpan(): Span;
  /** Scrolls the editor, its ancestors and the window until a decorated span is visible. */
  scrollIntoView(span: Span): void;
  /** Returns a function that reverts any scrolling that the editor does when it loses the focus. */
  saveScrollPosition(): () => void;

  /** Removes the decorations and every listener. */
  dispose(): void;
}

/** Called each time that `field` is bound, so again after the element has been moved. */
export type AdapterFactory = (field: HTMLElement) => EditorAdapter;
