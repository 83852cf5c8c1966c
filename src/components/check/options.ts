import type { CheckerOptions, CheckOptions } from '../../core/api.ts';
import { ARROW } from '../../core/dictionary-syntax.ts';
import type { CheckerController } from './checker-controller.ts';
import type { FieldController } from './field-controller.ts';

const CHECKER_OPTIONS = ['model', 'sensitivity', 'dictionary', 'assets', 'backend', 'download'] as const;
const CHECK_OPTIONS = ['format', 'rules', 'profile'] as const;
const PADDED_ARROW = new RegExp(String.raw`\s*(?:${ARROW.source})\s*`, 'gu');

type Host = Pick<CheckerOptions & CheckOptions, (typeof CHECKER_OPTIONS | typeof CHECK_OPTIONS)[number]>;

/** Splits the attribute into entries. Spaces around an arrow do not separate entries. */
export const parseDictionary = (entries: string | null): string[] | undefined =>
  entries?.replace(PADDED_ARROW, '→').split(/[\s,，、;；]+/);

export const parseRules = (names: string | null): string[] | undefined => names?.split(/[\s,]+/).filter(Boolean);

export const getCheckerOptions = (host: Host): CheckerOptions =>
  Object.fromEntries(CHECKER_OPTIONS.map((name) => [name, host[name] ?? undefined]));

export const getCheckOptions = (host: Host): CheckOptions =>
  Object.fromEntries(CHECK_OPTIONS.map((name) => [name, host[name]]));

/** Restarts an element's checker, or checks its fields again, when one of its options has a new value. */
export class OptionTracker {
  readonly #host: Host;
  readonly #fields: FieldController;
  readonly #checker: CheckerController;
  #serializedCheckOptions = '{}';

  constructor(host: Host, fields: FieldController, checker: CheckerController) {
    this.#host = host;
    this.#fields = fields;
    this.#checker = checker;
  }

  /** Call it as soon as the host's property `name` is set, so that `status` is never outdated. */
  handleChange(name: PropertyKey, oldValue: unknown): void {
    const option = CHECKER_OPTIONS.find((optionName) => optionName === name);
    if (option && String(oldValue) !== String(this.#host[option])) this.#checker.isRestartPending = true;
    if (CHECK_OPTIONS.some((optionName) => optionName === name)) this.#onCheckOptionChange();
  }

  #onCheckOptionChange(): void {
    // Frameworks assign an equal array or object on each render.
    const serialized = JSON.stringify(getCheckOptions(this.#host));
    if (serialized === this.#serializedCheckOptions) return;
    this.#serializedCheckOptions = serialized;
    // The previous value may have been invalid, and a checker's error is permanent.
    if (this.#checker.error?.code === 'option') this.#checker.isRestartPending = true;
    else this.#fields.recheckAll();
  }
}
