import { applyReplacements, type Span } from '../../core/span.ts';
import { diffText, type TextChange } from '../../core/text-diff.ts';

/** The part of a draft that undo and redo restore. */
export interface DocumentState {
  text: string;
  ignored: readonly Span[];
  caret: number;
}

/** Applied to the current text, `change` gives the text of the state that `ignored` and `caret` belong to. */
interface HistoryEntry extends Omit<DocumentState, 'text'> {
  change: TextChange;
}

/** The oldest undo entries are dropped once the stack holds this many UTF-16 units of text. */
const MAX_STORED_LENGTH = 50_000_000;

const areSpansEqual = (a: readonly Span[], b: readonly Span[]): boolean =>
  a.length === b.length && a.every(({ start, end }, index) => start === b[index].start && end === b[index].end);

function createEntry(source: DocumentState, { text, ignored, caret }: DocumentState): HistoryEntry {
  // A string slice retains the whole text that it was cut from; a clone does not.
  return { change: structuredClone(diffText(source.text, text)), ignored, caret };
}

function applyEntry({ text }: DocumentState, { change, ignored, caret }: HistoryEntry): DocumentState {
  const { start, removed, inserted } = change;
  return { text: applyReplacements(text, [{ start, end: start + removed.length, text: inserted }]), ignored, caret };
}

/** The undo and redo stacks of one document. */
export class EditHistory {
  #state: DocumentState;
  #undoStack: HistoryEntry[] = [];
  #redoStack: HistoryEntry[] = [];

  constructor(initialState: DocumentState) {
    this.#state = initialState;
  }

  get state(): DocumentState {
    return this.#state;
  }

  get canUndo(): boolean {
    return this.#undoStack.length > 0;
  }

  get canRedo(): boolean {
    return this.#redoStack.length > 0;
  }

  /**
   * Records the edit that led to `state`, unless only the caret differs. Undo moves the caret to `previousCaret`,
   * by default the start of the change. With `merge`, the edit joins the last undo step.
   */
  record(state: DocumentState, { previousCaret, merge }: { previousCaret?: number; merge?: boolean } = {}): void {
    if (state.text === this.#state.text && areSpansEqual(state.ignored, this.#state.ignored)) return;
    const mergedEntry = merge ? this.#undoStack.pop() : undefined;
    const entry = createEntry(state, mergedEntry ? applyEntry(this.#state, mergedEntry) : this.#state);
    entry.caret = mergedEntry?.caret ?? previousCaret ?? entry.change.start;
    this.#undoStack.push(entry);
    this.#redoStack = [];
    this.#state = state;

    let storedLength = 0;
    const overflowIndex = this.#undoStack.findLastIndex(
      ({ change }) => (storedLength += change.removed.length + change.inserted.length) > MAX_STORED_LENGTH,
    );
    this.#undoStack.splice(0, overflowIndex + 1);
  }

  /** Returns the restored state, or undefined if there is nothing to undo. */
  undo(): DocumentState | undefined {
    return this.#moveEntry(this.#undoStack, this.#redoStack);
  }

  /** Returns the restored state, or undefined if there is nothing to redo. */
  redo(): DocumentState | undefined {
    return this.#moveEntry(this.#redoStack, this.#undoStack);
  }

  #moveEntry(sourceStack: HistoryEntry[], targetStack: HistoryEntry[]): DocumentState | undefined {
    const entry = sourceStack.pop();
    if (!entry) return undefined;
    const state = applyEntry(this.#state, entry);
    targetStack.push(createEntry(state, this.#state));
    return (this.#state = state);
  }
}
