import { isEditable, isRendered } from '../editors/discovery.ts';
import { FieldScanner } from '../editors/field-scanner.ts';
import { getOwner, setOwner } from '../editors/ownership.ts';
import { appendCheckElement, validateOptions, type ElementOptions } from './attach.ts';
import type { ZhubiCheck } from './check/check.ts';

/** A page may mutate many times a second, and each scan visits all of its elements. */
const SCAN_INTERVAL_MS = 200;

/** TinyMCE sets `spellcheck="false"` on an inline editor by default. */
const hasOptedOut = (field: HTMLElement): boolean =>
  field.closest('[spellcheck]:not(.mce-content-body)')?.getAttribute('spellcheck')?.toLowerCase() === 'false';

/** Keeps a `<zhubi-check>` attached to each field of the page that nothing else checks. */
export class PageAttachment {
  /** False after `remove()`. */
  isConnected = true;
  readonly #options?: ElementOptions;
  readonly #shouldCheck: (field: HTMLElement) => boolean;
  readonly #scanner = new FieldScanner(this, () => this.requestScan());
  #elementsByField = new Map<HTMLElement, ZhubiCheck>();
  #timer?: ReturnType<typeof setTimeout>;

  /** @internal */
  constructor(options?: ElementOptions, shouldCheck: (field: HTMLElement) => boolean = () => true) {
    this.#options = options;
    this.#shouldCheck = shouldCheck;
    this.#scan();
  }

  /** The elements that are attached now, one for each field, in document order. */
  get elements(): ZhubiCheck[] {
    return [...this.#elementsByField.values()];
  }

  /** Looks for fields again soon. Changes to the DOM do this without a call. */
  requestScan(): void {
    if (this.isConnected) this.#timer ??= setTimeout(() => this.#scan(), SCAN_INTERVAL_MS);
  }

  /** Detaches from every field, present and future. */
  remove(): void {
    this.isConnected = false;
    clearTimeout(this.#timer);
    this.#scanner.stop();
    for (const element of this.elements) element.remove();
    this.#elementsByField.clear();
  }

  #scan(): void {
    this.#timer = undefined;
    const previous = this.#elementsByField;
    const found = this.#scanner.scan(document.documentElement).fields;
    // A field that is hidden or disabled for a while keeps its element, and so its ignored findings.
    const hiddenFields = [...previous.keys()].filter((field) => field.isConnected && !isRendered(field));
    const fields = [...new Set([...found, ...hiddenFields])].filter(
      (field) => (previous.has(field) || isEditable(field)) && !hasOptedOut(field) && this.#shouldCheck(field),
    );
    // A field that has moved needs its element in the new parent.
    const getRetained = (field: HTMLElement): ZhubiCheck | undefined =>
      previous.get(field)?.parentNode?.contains(field) ? previous.get(field) : undefined;
    this.#elementsByField = new Map(
      fields.map((field) => [field, getRetained(field) ?? appendCheckElement(field, this.#options)]),
    );
    for (const [field, element] of previous) if (this.#elementsByField.get(field) !== element) element.remove();
  }
}

/**
 * Checks all present and future fields of the page, but those with `spellcheck="false"` and those that a tag or
 * `attach()` covers. A second call replaces the first.
 */
export function attachAll(options?: ElementOptions): PageAttachment {
  validateOptions(options);
  getOwner(document)?.remove();
  const attachment = new PageAttachment(options);
  setOwner(document, attachment);
  return attachment;
}
