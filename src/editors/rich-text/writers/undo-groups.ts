/* eslint-disable @typescript-eslint/no-deprecated -- only execCommand reaches the undo history */

/** How the history is traversed over one group: a step from `startText` to `nextText` continues to `endText`. */
interface Traversal {
  command: 'undo' | 'redo';
  startText: string;
  nextText: string;
  endText: string;
  stepCount: number;
}

/** Each group retains four copies of the text. */
const MAX_GROUP_COUNT = 20;
const COMMANDS: Partial<Record<string, Traversal['command']>> = { historyUndo: 'undo', historyRedo: 'redo' };

/**
 * The browser records each `execCommand()` as its own undo step, and has no API to merge steps. When the user undoes or
 * redoes the first step of a group, this class does the same for the others.
 */
export class UndoGroups {
  readonly #root: HTMLElement;
  readonly #getText: () => string;
  #traversals: Traversal[] = [];
  /** The text after the last `input` event. */
  #lastText?: string;

  constructor(root: HTMLElement, getText: () => string, signal: AbortSignal) {
    this.#root = root;
    this.#getText = getText;
    root.addEventListener('input', ({ inputType }) => this.#onInput(inputType), { signal });
  }

  /** Runs `steps` as one group. If one returns false, the earlier ones are undone and the result is false. */
  runGrouped(steps: readonly (() => boolean)[]): boolean {
    const before = this.#getText();
    let [afterFirst, beforeLast] = [before, before];
    for (const [index, runStep] of steps.entries()) {
      if (index === 1) afterFirst = this.#getText();
      if (index === steps.length - 1) beforeLast = this.#getText();
      if (runStep()) continue;
      this.#repeatCommand('undo', index, before);
      return false;
    }
    const [after, stepCount] = [(this.#lastText = this.#getText()), steps.length];
    if (afterFirst !== before) {
      this.#traversals.push(
        { command: 'undo', startText: after, nextText: beforeLast, endText: before, stepCount },
        { command: 'redo', startText: before, nextText: afterFirst, endText: after, stepCount },
      );
      this.#traversals = this.#traversals.slice(-2 * MAX_GROUP_COUNT);
    }
    return true;
  }

  #onInput(inputType: string): void {
    if (this.#traversals.length === 0) return;
    const [previousText, text] = [this.#lastText, (this.#lastText = this.#getText())];
    const traversal = this.#traversals.findLast(
      ({ command, startText, nextText }) =>
        command === COMMANDS[inputType] && startText === previousText && nextText === text,
    );
    // Browsers ignore an execCommand() that is nested in another.
    if (traversal)
      queueMicrotask(() => this.#repeatCommand(traversal.command, traversal.stepCount - 1, traversal.endText));
  }

  #repeatCommand(command: Traversal['command'], maxCount: number, endText: string): void {
    for (let count = 0; count < maxCount && this.#getText() !== endText; count++)
      this.#root.ownerDocument.execCommand(command);
  }
}
