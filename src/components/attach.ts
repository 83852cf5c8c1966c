import type { CheckerOptions, CheckOptions } from '../core/api.ts';
import { ZhubiError } from '../core/errors.ts';
import { resolveCheckOptions } from '../core/settings.ts';
import type { AdapterFactory } from '../editors/adapter.ts';
import { getWindow } from '../editors/geometry.ts';
import { getOwner, setOwner } from '../editors/ownership.ts';
import { resolveBrowserSettings } from '../worker/client.ts';
import './check/check.ts';
import type { ZhubiCheck } from './check/check.ts';

/** The properties of `<zhubi-check>` that configure its checks. */
export interface ElementOptions
  extends Omit<CheckerOptions, 'onProgress'>, Pick<CheckOptions, 'format' | 'rules' | 'profile'> {}

export interface AttachOptions extends ElementOptions {
  /** Creates the adapter for an editor that zhubi does not know. By default it is chosen by the kind of field. */
  createAdapter?: AdapterFactory;
}

/** Throws an `option` error for an invalid option. */
export function validateOptions(options: ElementOptions | null | undefined): void {
  const isObject = typeof options === 'object' && !Array.isArray(options);
  const { format, rules, profile, ...checkerOptions } = options ?? {};
  resolveBrowserSettings(isObject ? checkerOptions : options);
  resolveCheckOptions({ format, rules, profile });
}

/** Appends a `<zhubi-check>` for `field` to the field's parent, so that it is in the same dialog and stacking context. */
export function appendCheckElement(field: HTMLElement, options?: AttachOptions): ZhubiCheck {
  // Outside any label, whose accessible name would otherwise include the element's text.
  const parent = (field.closest('label') ?? field).parentNode;
  if (!parent)
    throw new ZhubiError('option', 'attach() needs a field that has a parent. Add the field to the page first.');
  if ((parent as Partial<HTMLElement>).isContentEditable)
    throw new ZhubiError('option', 'attach() takes the outermost contenteditable element, not one inside it.');
  const element = Object.assign(document.createElement('zhubi-check'), options, { field, slot: field.slot });
  return parent.appendChild(element);
}

/**
 * Checks `target` without moving it: a text field, a contenteditable element, an editor's frame, or an element that
 * contains any number of them. The returned element has the findings, the status and the options. Call its `remove()`
 * to detach.
 */
export function attach(target: HTMLElement, options?: AttachOptions): ZhubiCheck {
  if ((target as Node | null)?.nodeType !== Node.ELEMENT_NODE)
    throw new ZhubiError(
      'option',
      'attach() takes a <textarea>, a text <input>, a contenteditable element, or their container.',
    );
  const { createAdapter, ...elementOptions } = options ?? {};
  validateOptions(options && Object.hasOwn(options, 'createAdapter') ? elementOptions : options);
  if (createAdapter != null && typeof createAdapter !== 'function')
    throw new ZhubiError('option', '"createAdapter" must be a function that returns an EditorAdapter.');
  const isFrameBody = target === target.ownerDocument.body && target.ownerDocument !== document;
  const field = isFrameBody ? ((getWindow(target).frameElement as HTMLElement | null) ?? target) : target;

  const previous = getOwner(field);
  const element = appendCheckElement(field, options);
  previous?.remove();
  setOwner(field, element);
  return element;
}
