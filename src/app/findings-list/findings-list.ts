import { html, LitElement, nothing, type TemplateResult } from 'lit';
import { defineElement } from '../../components/panel.ts';
import { formatExplanation } from '../../components/popup/explanations.ts';
import { getStrings } from '../../components/strings.ts';
import type { Finding, Suggestion } from '../../core/api.ts';
import { MAX_TEXT_LENGTH } from '../../core/limits.ts';
import { getContext } from '../../core/line-column.ts';
import { editDictionary } from '../dictionary/dialog.ts';
import { restoreIgnoredFindings } from '../history/commands.ts';
import { language, onLanguageChange, strings } from '../language/language.ts';
import { check, field } from '../page.ts';
import { describeChange, diffProse, getProse } from './describe-change.ts';

/** Only the page of rows that holds the current row is rendered, so the cost does not grow with the findings. */
const PAGE_SIZE = 50;
/** The minimum probability of a first suggestion that the button for confident fixes applies. */
const HIGH_CONFIDENCE_THRESHOLD = 0.95;

const expandToWord = (text: string, { word }: Suggestion): string => word.before + text + word.after;
const getGroupKey = (finding: Finding): string =>
  `${expandToWord(getProse(finding), finding.suggestions[0])}→${getProse(finding.suggestions[0])}`;
const explainSuggestion = ({ explanation }: Suggestion): string =>
  explanation ? formatExplanation(explanation, language) : '';

/** The index of the finding that contains `caret`, else of the one that ends at it, else of the next one. */
function findIndexAtCaret(findings: readonly Finding[], caret: number): number {
  const nextIndex = findings.findIndex(({ end }) => end > caret);
  if (nextIndex < 0) return findings.length - 1;
  return findings[nextIndex].start > caret && findings[nextIndex - 1]?.end === caret ? nextIndex - 1 : nextIndex;
}

/** The dictionary entry to propose. It has several characters, because one would suppress every finding on it. */
function getDictionaryWord(finding: Finding): string {
  const word = expandToWord(getProse(finding), finding.suggestions[0]);
  if ([...word].length > 1) return word;
  const { before, after } = getContext(field.value, finding);
  return /\p{sc=Han}?$/u.exec(before)![0] + word + /^\p{sc=Han}?/u.exec(after)![0];
}

/** Within the length limit, an `input` error means that the text does not parse in its format. */
function renderSyntaxError(): unknown {
  if (check.error?.code !== 'input' || field.textLength > MAX_TEXT_LENGTH) return nothing;
  return html`
    <p id="syntax-error" class="hint">
      ${strings.list.syntaxError}<span lang="en">${check.error.message}</span>
      <button @click=${(): void => void (check.format = 'plain')}>${strings.list.checkAsPlainText}</button>
    </p>
  `;
}

/** The findings beside the text. The current row tracks the caret, and has the buttons that fix or ignore it. */
export class FindingsList extends LitElement {
  /** The offset of the current finding at the last render. */
  #renderedStart?: number;
  #focusRequested = false;

  get #currentIndex(): number {
    return findIndexAtCaret(check.findings, field.selectionStart);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    for (const type of ['zhubi-findings', 'zhubi-status', 'selectionchange', 'input'])
      check.addEventListener(type, () => this.requestUpdate());
    onLanguageChange(() => this.requestUpdate());
  }

  /** Renders into the light DOM, where the page's style sheet applies. */
  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  protected override render(): TemplateResult {
    const { findings } = check;
    const confidentFindings = findings.filter(
      ({ suggestions }) => suggestions[0].probability >= HIGH_CONFIDENCE_THRESHOLD,
    );
    return html`
      <aside aria-label=${strings.list.label} tabindex="-1" @keydown=${this.#onKeyDown}>
        <div class="heading">
          <h2>${this.#getHeading()}</h2>
          ${
            confidentFindings.length > 0
              ? html`<button id="fix-confident" @click=${this.#createHandler(() => check.fixAll(confidentFindings))}>
                  ${strings.list.fixConfident(confidentFindings.length)}
                </button>`
              : nothing
          }
          ${
            findings.length === 0 && check.ignored.length > 0
              ? html`<button id="restore-ignored" @click=${restoreIgnoredFindings}>
                  ${strings.list.restoreIgnored}
                </button>`
              : nothing
          }
        </div>
        ${renderSyntaxError()}
        ${findings.length > 0 ? this.#renderPage() : html`<p class="hint">${strings.list.scope}</p>`}
      </aside>
    `;
  }

  /** Renders, and keeps the focus in the list, on the current row, when the rows change under it. */
  protected override update(changedProperties: Map<PropertyKey, unknown>): void {
    const hadFocus = this.contains(document.activeElement);
    super.update(changedProperties);
    const row = this.querySelector('[aria-current=true]');
    const start = check.findings[this.#currentIndex]?.start;
    const hasMoved = start !== this.#renderedStart;
    if (this.#focusRequested || hasMoved) row?.scrollIntoView({ block: 'nearest' });
    if (this.#focusRequested || (hadFocus && (hasMoved || !this.contains(document.activeElement))))
      (row?.querySelector('button') ?? this.querySelector('aside'))?.focus({ preventScroll: true });
    this.#renderedStart = start;
    this.#focusRequested = false;
  }

  #getHeading(): string {
    const { status, findings, ignored } = check;
    if (status === 'error') return strings.status.failed;
    const hasPunctuation = findings.some(({ suggestions }) => suggestions[0].reason === 'punctuation');
    if (findings.length > 0)
      return strings.list.count(findings.length, hasPunctuation) + (status === 'ready' ? '' : '…');
    if (field.textLength === 0) return strings.list.noText;
    if (status !== 'ready') return strings.list.checking;
    return ignored.length > 0 ? strings.list.ignoredCount(ignored.length) : strings.list.noFindings;
  }

  #renderPage(): TemplateResult {
    const { findings } = check;
    const currentIndex = this.#currentIndex;
    const startIndex = Math.floor(currentIndex / PAGE_SIZE) * PAGE_SIZE;
    const endIndex = Math.min(findings.length, startIndex + PAGE_SIZE);
    const renderPageLink = (getLabel: (count: number) => string, count: number, index: number): unknown =>
      count > 0
        ? html`<li>
            <button class="hint" @click=${(): void => this.#selectRow(index)}>${getLabel(count)}</button>
          </li>`
        : nothing;
    return html`
      <ol>
        ${renderPageLink(strings.list.previousPage, startIndex, startIndex - 1)}
        ${findings.slice(startIndex, endIndex).map((finding, i) => this.#renderRow(finding, startIndex + i, startIndex + i === currentIndex))}
        ${renderPageLink(strings.list.nextPage, findings.length - endIndex, endIndex)}
      </ol>
      <p class="hint keys">${strings.list.keys}</p>
    `;
  }

  #renderRow(finding: Finding, index: number, isCurrent: boolean): TemplateResult {
    const { start, removed, inserted } = diffProse(finding, finding.suggestions[0]);
    const prose = getProse(finding);
    const context = getContext(field.value, finding);
    const [before, after] = [
      context.before + prose.slice(0, start),
      prose.slice(start + removed.length) + context.after,
    ];
    return html`
      <li aria-current=${isCurrent}>
        <button class="context" tabindex=${isCurrent ? 0 : -1} @click=${(): void => this.#selectRow(index)}>
          <span class="before">${before}</span
          >${removed && html`<del>${removed}</del>`}${inserted && html`<ins>${inserted}</ins>`}<span class="after"
            >${after}</span
          >
        </button>
        ${isCurrent ? this.#renderActions(finding) : nothing}
      </li>
    `;
  }

  #renderActions(finding: Finding): TemplateResult {
    const { reason } = finding.suggestions[0];
    const groupKey = getGroupKey(finding);
    const group = check.findings.filter((other) => getGroupKey(other) === groupKey);
    // These two are not evident from the changed characters.
    const explanation = ['punctuation', 'consistency'].includes(reason) && explainSuggestion(finding.suggestions[0]);
    return html`
      ${explanation ? html`<p class="hint explanation">${explanation}</p>` : nothing}
      <div class="choices">
        ${finding.suggestions.map((suggestion, rank) => this.#renderSuggestion(finding, suggestion, rank))}
        ${group.length > 1 ? html`<button id="fix-identical" @click=${this.#createHandler(() => check.fixAll(group))}>${strings.list.fixIdentical(group.length)}</button>` : nothing}
        <button id="ignore" @click=${this.#createHandler(() => check.ignore(finding))}>${strings.list.ignore}</button>
        ${reason === 'dictionary' || reason === 'punctuation' ? nothing : html`<button id="add-word" @click=${(): void => editDictionary(getDictionaryWord(finding))}>${strings.list.addWord}</button>`}
      </div>
    `;
  }

  #renderSuggestion(finding: Finding, suggestion: Suggestion, rank: number): TemplateResult {
    // A lone mark, or what remains after a deletion (的 of 的的), does not show what the button does.
    const needsDescription = suggestion.reason === 'punctuation' || diffProse(finding, suggestion).inserted === '';
    return html`
      <button
        class="suggestion ${rank === 0 ? 'primary' : ''}"
        title=${[suggestion.word.pinyin, getStrings(this).reasons[suggestion.reason], explainSuggestion(suggestion)].join(' ').trim()}
        @click=${this.#createHandler(() => check.fix(finding, suggestion))}
      >
        ${needsDescription ? describeChange(finding, suggestion) : expandToWord(getProse(suggestion), suggestion)}
      </button>
    `;
  }

  /** `index` wraps around, and may be negative. */
  #selectRow(index: number): void {
    const finding = check.findings.at(index % (check.findings.length || 1));
    if (finding) check.reveal(finding);
    this.#focusRequested = true;
    this.requestUpdate();
  }

  /** Returns a handler that calls `resolveFindings` and then selects the next finding. */
  #createHandler(resolveFindings: () => unknown): () => void {
    return () => {
      resolveFindings();
      this.#selectRow(this.#currentIndex);
    };
  }

  readonly #onKeyDown = (event: KeyboardEvent): void => {
    const { key, repeat, ctrlKey, metaKey, altKey } = event;
    const finding = check.findings[this.#currentIndex] as Finding | undefined;
    const isOnRow = (event.target as Element).matches('.context');
    const resolveFinding =
      finding &&
      {
        Enter: isOnRow ? this.#createHandler(() => check.fix(finding)) : undefined,
        Delete: this.#createHandler(() => check.ignore(finding)),
        Backspace: this.#createHandler(() => check.ignore(finding)),
      }[key];
    const navigate = {
      ArrowDown: (): void => this.#selectRow(this.#currentIndex + 1),
      ArrowUp: (): void => this.#selectRow(this.#currentIndex - 1),
      Home: (): void => this.#selectRow(0),
      End: (): void => this.#selectRow(-1),
      Escape: (): void => field.focus(),
    }[key];
    if (!(resolveFinding ?? navigate) || ctrlKey || metaKey || altKey) return;
    event.preventDefault();
    navigate?.();
    // Key repeat would resolve findings that the user has not seen.
    if (!repeat) resolveFinding?.();
  };
}

defineElement('zhubi-findings-list', FindingsList);
