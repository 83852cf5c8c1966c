import { LitElement, type PropertyValues, type TemplateResult } from 'lit';
import type { CheckerInfo, CheckerOptions, CheckOptions, Finding, Suggestion, ZhubiError } from '../../core/api.ts';
import type { AdapterFactory } from '../../editors/adapter.ts';
import type { Span } from '../../core/span.ts';
import { defineElement } from '../panel.ts';
import { checkStyles } from './check.styles.ts';
import { renderCheck } from './check.template.ts';
import { CheckerController } from './checker-controller.ts';
import { EventController } from './event-controller.ts';
import type { Status } from './events.ts';
import { FieldController } from './field-controller.ts';
import { NoticeController } from './notice-controller.ts';
import { getCheckerOptions, getCheckOptions, OptionTracker, parseDictionary, parseRules } from './options.ts';
import { ReviewRouter } from './review-router.ts';
import { getError, getStatus } from './status.ts';

/**
 * Checks the Chinese in each `<textarea>`, text `<input>` and [rich editor](rich-editors.md) that it wraps. Its events
 * bubble and cross shadow roots. After `attach()` they also fire on the field.
 *
 * @tag zhubi-check
 * @slot - The fields, and any other content.
 * @fires {CustomEvent<{ status: Status }>} zhubi-status - `status` changed.
 * @fires {CustomEvent<{ findings: readonly Finding[] }>} zhubi-findings - `findings` changed.
 * @fires {CustomEvent<{ loaded: number, total: number }>} zhubi-progress - More bytes of the model have arrived.
 * @fires {CustomEvent<{ error: ZhubiError }>} zhubi-error - Loading or checking failed, or an element cannot be checked.
 * @fires {CustomEvent<{ finding: Finding, suggestion: Suggestion, field: HTMLElement }>} zhubi-fix - A suggestion was applied.
 * @fires {CustomEvent<{ finding: Finding, field: HTMLElement }>} zhubi-ignore - A finding was ignored.
 * @csspart popup - The panel of suggestions.
 * @csspart suggestion - One suggestion.
 * @csspart notice - Both `indicator` and `message`.
 * @csspart indicator - The marker at the field's edge for progress, errors and the offer of the full model.
 * @csspart message - The panel that the indicator opens.
 * @csspart button - Any other button.
 * @cssprop --zhubi-underline-color - The underlines.
 * @cssprop --zhubi-accent-color - Suggested characters and focus rings.
 * @cssprop --zhubi-color - The text of the popup and the notice.
 * @cssprop --zhubi-muted-color - Pinyin, reasons and secondary icons.
 * @cssprop --zhubi-background - The background of the popup and the notice.
 * @cssprop --zhubi-font - The font of the popup and the notice, as the `font` shorthand.
 * @cssprop --zhubi-radius - The corner radius of the popup and the notice.
 * @cssprop --zhubi-color-scheme - `light` or `dark`, to override the user's preference.
 */
export class ZhubiCheck extends LitElement {
  static override styles = checkStyles;
  static override properties = {
    model: { type: String },
    sensitivity: { type: String },
    dictionary: { converter: parseDictionary },
    assets: { type: String },
    backend: { type: String },
    download: { type: String },
    format: { type: String },
    rules: { converter: parseRules },
    profile: { attribute: false },
    preload: { type: Boolean },
    field: { attribute: false },
    createAdapter: { attribute: false },
  };

  /** `standard` (the default), `lite`, or the URL of a model directory. */
  declare model: CheckerOptions['model'];
  /** `low`, `normal` (the default) or `high`. */
  declare sensitivity: CheckerOptions['sensitivity'];
  /** Words never to flag and `wrong→right` rules. In the attribute, commas or spaces separate them. */
  declare dictionary: CheckerOptions['dictionary'];
  /** The URL of the asset directory. The default is the directory of `zhubi.js`, or `/zhubi/` in a bundle. */
  declare assets: CheckerOptions['assets'];
  /** `auto` (the default), `webgpu` or `wasm`. */
  declare backend: CheckerOptions['backend'];
  /** `auto` (the default), `ask` or `now`. */
  declare download: CheckerOptions['download'];
  /** The syntax of the text, such as `markdown`. By default it is prose, with URLs and fenced code left alone. */
  declare format: CheckOptions['format'];
  /** The opt-in rules to apply, such as `punctuation`. In the attribute, commas or spaces separate them. */
  declare rules: CheckOptions['rules'];
  /** The writer's past decisions, as the `profile` option of `check()` takes them. Assign it again after a change. */
  declare profile: CheckOptions['profile'];
  /** Loads the model at once, instead of when Chinese is first written. */
  declare preload: boolean | undefined;
  /** A field or a container elsewhere in the page, to check in place of the wrapped ones. `attach()` sets it. */
  declare field: HTMLElement | undefined;
  /** Creates the [adapter](rich-editors.md#writing-an-adapter) for `field`, in place of a built-in one. */
  declare createAdapter: AdapterFactory | undefined;

  // Controllers update in this order: each may read the state of those above it.
  readonly #fieldController: FieldController = new FieldController(this, {
    check: (text, options) => this.#checker.check(text, { ...options, ...getCheckOptions(this) }),
    onActivate: (editor, signal) => this.#reviews.bindEditor(editor, signal),
    // Focus that returns from the notice or the popup is not a new attempt to use the field.
    onFocus: ({ relatedTarget }) => relatedTarget !== this && this.#checker.retryIfFailed(),
    onChange: () => this.#onChange(),
  });
  readonly #checker: CheckerController = new CheckerController(this, {
    getOptions: () => getCheckerOptions(this),
    onRestart: () => this.#onRestart(),
    onChange: () => this.#onChange(),
  });
  readonly #notice: NoticeController = new NoticeController(this, this.#fieldController, this.#checker);
  readonly #events: EventController = new EventController(this);
  readonly #options: OptionTracker = new OptionTracker(this, this.#fieldController, this.#checker);
  readonly #reviews: ReviewRouter = new ReviewRouter(this, this.#fieldController, this.#events.dispatchEvent);

  /** The fields that are checked, in document order. For an editor in a frame, the field is the `<iframe>`. */
  get fields(): HTMLElement[] {
    return this.#fieldController.editors.map(({ field }) => field);
  }

  /**
   * The findings in the current text of each field in turn. They are final while `status` is `ready`, and are mapped through edits until the
   * next result. While `standard` loads, or after it fails to, they come from `lite`.
   */
  get findings(): readonly Finding[] {
    return this.#fieldController.findings;
  }

  /** `idle` (no field that may be read), `loading`, `checking`, `ready` (the findings are final) or `error`. */
  get status(): Status {
    return getStatus(this.#fieldController, this.#checker);
  }

  /** The `ZhubiError`, while `status` is `error`. */
  get error(): ZhubiError | undefined {
    return getError(this.#fieldController, this.#checker);
  }

  /** The checker's `info`: the model and the backend in use, once they have loaded. */
  get info(): CheckerInfo | undefined {
    return this.#checker.info;
  }

  /** The `{ start, end }` of each ignored finding in the field that was last used, mapped through edits. Set it to restore or clear them. */
  get ignored(): readonly Span[] {
    return this.#fieldController.activeEditor?.ignored ?? [];
  }

  set ignored(spans: readonly Span[]) {
    this.#fieldController.updateBindings();
    const editor = this.#fieldController.activeEditor;
    if (editor) editor.ignored = spans;
  }

  /** The field whose text a finding's offsets refer to. */
  getField(finding: Finding): HTMLElement | undefined {
    return this.#fieldController.findEditor(finding)?.field;
  }

  /**
   * Applies a finding's suggestion, by default the first. Returns false, and changes nothing, if the finding's text has
   * changed, if the characters to insert are already there, if the result would exceed `maxlength`, or while an input
   * method composes in a rich editor.
   */
  fix(finding: Finding, suggestion: Suggestion = finding.suggestions[0]): boolean {
    return this.#reviews.applyFixes([{ finding, suggestion }]);
  }

  /** Applies each finding's first suggestion, as one undo step in each field. Returns false if a field rejects its fixes, as in `fix()`. That field is unchanged. */
  fixAll(findings: readonly Finding[]): boolean {
    return this.#reviews.applyFixes(findings.map((finding) => ({ finding, suggestion: finding.suggestions[0] })));
  }

  /** Hides a finding until an edit replaces its characters. */
  ignore(finding: Finding): void {
    this.#reviews.ignore(finding);
  }

  /** Puts the caret at a finding, and scrolls the field and its ancestors to it. The focus does not move. */
  reveal(finding: Finding): void {
    this.#fieldController.findEditor(finding)?.reveal(finding);
  }

  /** Opens the popup of the next finding, as F8 does. */
  next(): void {
    this.#reviews.openAdjacent(1);
  }

  /** Opens the popup of the previous finding, as Shift+F8 does. */
  previous(): void {
    this.#reviews.openAdjacent(-1);
  }

  /**
   * Loads and checks again, in this element and in every other one on the page that has failed. After a failure it also
   * runs when the field receives the focus and when the browser is back online.
   */
  retry(): void {
    this.#checker.retry();
  }

  /**
   * Replaces `lite` with the model that `download="ask"` or Save-Data withheld, in every element on the page. If that
   * fails, `zhubi-error` fires, `lite` continues and `status` returns to `ready`.
   */
  downloadModel(): void {
    this.#checker.grantConsent();
  }

  /** @internal */
  override requestUpdate(...change: Parameters<LitElement['requestUpdate']>): void {
    // Lit's constructor calls this, without a name, before the fields exist.
    const [name, oldValue] = change;
    if (name) this.#options.handleChange(name, oldValue);
    super.requestUpdate(...change);
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has('preload') && this.preload && !this.#checker.isRestartPending) this.#checker.preload();
  }

  protected override render(): TemplateResult {
    return renderCheck(this.#notice, this.#reviews.popup);
  }

  #onRestart(): void {
    this.#fieldController.recheckAll();
    if (this.preload) this.#checker.preload();
    this.#onChange();
  }

  #onChange(): void {
    const { status, findings } = this;
    const { progress, upgradeError } = this.#checker;
    this.requestUpdate();
    this.#events.reportState({ status, findings, progress, error: this.error ?? upgradeError });
  }
}

defineElement('zhubi-check', ZhubiCheck);

declare global {
  interface HTMLElementTagNameMap {
    'zhubi-check': ZhubiCheck;
  }
}
