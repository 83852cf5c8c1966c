/**
 * Tracks whether an input method is composing in an editor. `compositionend` alone is unreliable: browsers omit it
 * when a script changes the text, and Safari in other cases too.
 */
export class CompositionTracker {
  readonly #getValue?: () => string | undefined;
  #isComposing = false;
  /** The value after the last event of the active composition. */
  #composedValue?: string;

  /**
   * `onChange` is called after each event that may change `isComposing`, until `signal` aborts. `getValue` is for a text
   * field, where any scripted change ends the composition. In a rich editor, a composition outlives a remote change.
   */
  constructor(element: HTMLElement, onChange: () => void, signal: AbortSignal, getValue?: () => string | undefined) {
    this.#getValue = getValue;
    const setComposing = (isComposing: boolean): void => {
      this.#isComposing = isComposing;
      this.#composedValue = isComposing ? getValue?.() : undefined;
      onChange();
    };
    const onInput = (event: Event): void => {
      // Not `instanceof`: the event may come from another frame.
      const { isComposing, inputType } = event as Partial<InputEvent>;
      // Safari commits a composition with `insertFromComposition`.
      if (isComposing !== undefined) setComposing(isComposing && inputType !== 'insertFromComposition');
    };
    // A rich editor may stop an event's propagation, or cancel `beforeinput` so that no `input` follows.
    const options = { signal, capture: !getValue };
    element.addEventListener('compositionstart', () => setComposing(true), options);
    element.addEventListener('input', onInput, options);
    if (!getValue) element.addEventListener('beforeinput', (event) => this.#isComposing && onInput(event), options);
    for (const type of ['compositionend', 'blur']) element.addEventListener(type, () => setComposing(false), options);
  }

  get isComposing(): boolean {
    if (this.#isComposing && this.#composedValue !== this.#getValue?.()) this.#isComposing = false;
    return this.#isComposing;
  }
}
