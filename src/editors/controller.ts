import type { CheckOptions, Finding, Suggestion } from '../core/api.ts';
import { attachCombiningMarks } from '../core/combining-marks.ts';
import { applyReplacements, findOverlapping, overlay, type Replacement, type Span } from '../core/span.ts';
import type { EditorAdapter } from './adapter.ts';
import { convertFromFrame, getClipRect } from './geometry.ts';
import { createExactSpanMapper, inferSpanMapper, type SpanMapper } from './span-mapper.ts';

export type CheckFunction = (text: string, options: CheckOptions) => Promise<Finding[]>;

export interface Fix {
  finding: Finding;
  suggestion: Suggestion;
}

export type EditorState =
  { type: 'off' } | { type: 'stale'; done?: number } | { type: 'final' } | { type: 'failed'; error: unknown };

/** The delay between the last edit and the check. It grows with the text, because each check copies and rereads it all. */
export const [MIN_DEBOUNCE_MS, MAX_DEBOUNCE_MS] = [40, 200];
const DEBOUNCE_MS_PER_CHARACTER = 0.001;
const SENTENCE_END = /[。！？\n]/;
/** A click up to this many pixels below a line hits its underline. */
const HIT_TOLERANCE_PX = 5;

const createReplacement = (text: string, { start, end }: Finding, suggestion: Suggestion): Replacement =>
  attachCombiningMarks(text, { start, end, text: suggestion.text });

/** Whether `text` already has the characters that `suggestion` inserts. An insertion leaves the finding's own text intact. */
function isInsertionApplied(text: string, finding: Finding, suggestion: Suggestion): boolean {
  if (suggestion.text.length <= finding.text.length) return false;
  const { start, end, text: replacement } = createReplacement(text, finding, suggestion);
  return text.slice(Math.max(0, end - replacement.length), start + replacement.length).includes(replacement);
}

/** Keeps one editor's findings and underlines synchronized with its text. */
export class EditorController {
  readonly adapter: EditorAdapter;
  /** The element whose box shows the text: `adapter.element`, or its scroller or frame. */
  readonly field: HTMLElement;
  findings: readonly Finding[] = [];
  state: EditorState = { type: 'off' };
  /** The text that `findings` refer to; empty while the editor may not be read. */
  text = '';
  readonly #checkText: CheckFunction;
  readonly #onChange: () => void;
  /** The text that each result was computed for, by `suggestions`, which a finding shares with its mapped copies. */
  readonly #checkedTexts = new WeakMap<Suggestion[], string>();
  #ignored: Span[] = [];
  /** Whether the last `recheck()` was deferred, because raw pinyin is in the text during a composition. */
  #isDeferred = false;
  #isDisposed = false;
  #timer?: ReturnType<typeof setTimeout>;
  #activeCheck?: AbortController;

  /** Takes ownership of `adapter`. Nothing is checked before `recheck()`. */
  constructor(adapter: EditorAdapter, checkText: CheckFunction, onChange: () => void, field = adapter.element) {
    this.adapter = adapter;
    this.field = field;
    this.#checkText = checkText;
    this.#onChange = onChange;
    adapter.onChange((changes) => this.#syncText(changes));
    adapter.onSelectionChange(() => this.#highlightActiveFinding());
  }

  /** Reads the editor's text, maps the findings to it, and checks it after `delayMs`. */
  recheck(delayMs = 0, changes?: readonly Replacement[]): void {
    if (this.#isDisposed) return;
    this.#cancelCheck();
    const editorText = this.adapter.getText();
    const [isCheckable, text] = [editorText !== undefined, editorText ?? ''];
    const mapSpans = text === this.text ? undefined : this.#createSpanMapper(text, changes);
    this.text = text;
    this.#isDeferred = this.adapter.isComposing;
    if (isCheckable && !this.#isDeferred) this.#timer = setTimeout(() => void this.#runCheck(), delayMs);
    this.#ignored = mapSpans?.(this.#ignored) ?? this.#ignored;
    const findings = mapSpans?.(this.findings).filter(
      (finding) => !finding.suggestions.some((suggestion) => isInsertionApplied(text, finding, suggestion)),
    );
    this.#setState({ type: isCheckable ? 'stale' : 'off' }, findings ?? this.findings);
  }

  /** Applies `fixes` as one undo step. Returns false, and changes nothing, if the text of a finding has changed. */
  applyFixes(fixes: readonly Fix[]): boolean {
    this.#syncText();
    const replacements = fixes
      .map(({ finding, suggestion }) => createReplacement(this.text, finding, suggestion))
      .sort((a, b) => a.start - b.start);
    const trackedStarts = new Set([...this.findings, ...this.#ignored].map(({ start }) => start));
    // An edit can move equal characters, which are no error, to the offsets of an outdated finding.
    const isOutdated = ({ start, suggestions }: Finding): boolean =>
      !trackedStarts.has(start) && (this.#checkedTexts.get(suggestions) ?? this.text) !== this.text;
    const isCurrent = fixes.every(
      ({ finding, suggestion }) =>
        !isOutdated(finding) &&
        this.text.slice(finding.start, finding.end) === finding.text &&
        !isInsertionApplied(this.text, finding, suggestion),
    );
    const areDisjoint = replacements.every(({ start }, i) => start >= (replacements[i - 1]?.end ?? 0));
    return fixes.length > 0 && isCurrent && areDisjoint && this.adapter.applyEdits(replacements);
  }

  /** Whether `finding` is one of this editor's results, current or not. */
  hasReported({ suggestions }: Finding): boolean {
    return this.#checkedTexts.has(suggestions);
  }

  /** Findings at these spans are hidden until an edit replaces their characters. */
  get ignored(): readonly Span[] {
    return this.#ignored;
  }

  set ignored(spans: readonly Span[]) {
    this.#syncText();
    const restoresFindings = !this.#ignored.every((span) => spans.includes(span));
    this.#ignored = [...spans].sort((a, b) => a.start - b.start);
    this.#setState(this.state, this.#filterIgnored(this.findings));
    if (restoresFindings) this.recheck();
  }

  /** The rectangle of the last line of `finding` whose centre is not scrolled out of view. */
  getVisibleRect(finding: Finding): DOMRect | undefined {
    const { left, right, top, bottom } = getClipRect(this.field);
    return this.adapter.getClientRects(finding).findLast((rect) => {
      const centerY = rect.top + rect.height / 2;
      return rect.right > left && rect.left < right && centerY > top && centerY < bottom;
    });
  }

  /** The findings that the caret is in or beside. */
  getFindingsAtCaret(): Finding[] {
    const selection = this.adapter.getSelection();
    if (!selection) return [];
    const adjacent = findOverlapping(this.findings, { start: selection.start - 1, end: selection.start + 1 });
    return adjacent.filter(({ start, end }) => start <= selection.start && selection.end <= end);
  }

  /** The finding under a click, which has just put the caret beside it. */
  getFindingAtPoint(clientX: number, clientY: number): Finding | undefined {
    const { x, y } = convertFromFrame(this.adapter.element, new DOMRect(clientX, clientY));
    return this.getFindingsAtCaret().find((finding) =>
      this.adapter
        .getClientRects(finding)
        .some(({ left, right, top, bottom }) => x >= left && x <= right && y >= top && y <= bottom + HIT_TOLERANCE_PX),
    );
  }

  /** Moves the caret to `finding`, and scrolls to it. */
  reveal(finding: Finding): void {
    this.adapter.setCaret(finding.start);
    this.#highlightActiveFinding();
    this.adapter.scrollIntoView(finding);
  }

  dispose(): void {
    this.#isDisposed = true;
    this.#cancelCheck();
    this.adapter.dispose();
  }

  get #caret(): number {
    return this.adapter.getSelection()?.end ?? 0;
  }

  #syncText(changes?: readonly Replacement[]): void {
    if (this.#isDisposed) return;
    const text = this.adapter.getText();
    const isOff = this.state.type === 'off';
    const isOutdated =
      text === undefined ? !isOff : isOff || text !== this.text || this.adapter.isComposing !== this.#isDeferred;
    if (isOutdated) this.recheck(this.#getDebounceMs(text ?? ''), changes);
  }

  /** A committed composition and a finished sentence are checked at once. */
  #getDebounceMs(text: string): number {
    const endsSentence = text.length === this.text.length + 1 && SENTENCE_END.test(text.charAt(this.#caret - 1));
    if (this.#isDeferred || endsSentence) return 0;
    return Math.min(MAX_DEBOUNCE_MS, MIN_DEBOUNCE_MS + DEBOUNCE_MS_PER_CHARACTER * text.length);
  }

  #createSpanMapper(text: string, changes?: readonly Replacement[]): SpanMapper {
    // An editor that notifies asynchronously may report `changes` against another text than `this.text`.
    if (changes && applyReplacements(this.text, changes) === text) return createExactSpanMapper(changes);
    return inferSpanMapper(this.text, text, this.#caret);
  }

  #highlightActiveFinding(): void {
    this.adapter.setActiveDecoration(this.getFindingsAtCaret().at(-1));
  }

  #cancelCheck(): void {
    clearTimeout(this.#timer);
    this.#activeCheck?.abort();
  }

  async #runCheck(): Promise<void> {
    const { signal } = (this.#activeCheck = new AbortController());
    const { text } = this;
    const recordResults = (findings: Finding[]): Finding[] => {
      for (const { suggestions } of findings) this.#checkedTexts.set(suggestions, text);
      return findings;
    };
    const onPartial: CheckOptions['onPartial'] = ({ findings, done }) => {
      this.#syncText();
      // Previous findings are retained until the final result, so that underlines of unscored sentences do not flicker.
      if (!signal.aborted)
        this.#setState({ type: 'stale', done }, this.#filterIgnored(overlay(this.findings, recordResults(findings))));
    };
    try {
      const findings = await this.#checkText(text, { signal, focus: this.#getFocusOffset(), onPartial });
      this.#syncText();
      if (!signal.aborted) this.#setState({ type: 'final' }, this.#filterIgnored(recordResults(findings)));
    } catch (error) {
      if (!signal.aborted) this.#setState({ type: 'failed', error }, this.findings);
    }
  }

  /** The offset to check first: the caret, or the middle of the scrollport if the caret is far outside it. */
  #getFocusOffset(): number {
    const { start, end } = this.adapter.getVisibleSpan();
    const [caret, middle] = [this.#caret, (start + end) / 2];
    return Math.abs(caret - middle) <= end - start ? caret : middle;
  }

  #filterIgnored(findings: readonly Finding[]): Finding[] {
    const ignored = new Map(this.#ignored.map(({ start, end }) => [start, end]));
    return findings.filter(({ start, end }) => ignored.get(start) !== end);
  }

  #setState(state: EditorState, findings: readonly Finding[]): void {
    this.state = state;
    this.findings = findings;
    this.adapter.setDecorations(findings);
    this.#highlightActiveFinding();
    this.#onChange();
  }
}
