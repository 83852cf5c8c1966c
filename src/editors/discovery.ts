// Recognizes fields, and selects the adapter for each. A field is a text field, an editable element or a frame of one.
import type { EditorAdapter } from './adapter.ts';
import { supportsHighlights } from './highlights.ts';
import { RichTextAdapter } from './rich-text/adapter.ts';
import { TextFieldAdapter } from './text-field/adapter.ts';
import { isCheckable, isTextField } from './text-field/text-field.ts';

/** Password inputs are included, so that they are known as such before they are revealed. */
const TEXT_FIELD_TYPES = ['textarea', 'text', 'search', 'password'];
/** These render only their viewport, or take input through a hidden field. */
const CODE_EDITOR_SELECTOR = '.CodeMirror, .monaco-editor, .ace_editor';

export const isFrame = (element: Element): element is HTMLIFrameElement => element instanceof HTMLIFrameElement;

/** The editable element of a field that is not a text field. A frame has one while it is same-origin and editable. */
export function getEditableRoot(element: HTMLElement): HTMLElement | undefined {
  if (!isFrame(element))
    return element.hasAttribute('contenteditable') || element.isContentEditable ? element : undefined;
  const body = element.contentDocument?.body;
  return body?.isContentEditable ? body : undefined;
}

/** Whether `element` is a field, or an editor that `describeObstacle()` explains. Its descendants are no fields. */
export function isEditor(element: Element): element is HTMLElement {
  if (!(element instanceof HTMLElement)) return false;
  if (isTextField(element)) return TEXT_FIELD_TYPES.includes(element.type);
  if (isFrame(element)) return getEditableRoot(element) !== undefined;
  return (element.hasAttribute('contenteditable') && element.isContentEditable) || isCustomRendered(element);
}

const isCustomRendered = (element: HTMLElement): boolean =>
  element.matches(CODE_EDITOR_SELECTOR) || Boolean((element as { editContext?: unknown }).editContext);

/** Why `element` cannot be checked, for the developer. Undefined if it can be, or if it may just contain fields. */
export function describeObstacle(element: HTMLElement): string | undefined {
  if (isTextField(element))
    return TEXT_FIELD_TYPES.includes(element.type)
      ? undefined
      : `<input type="${element.type}"> holds no prose to check.`;
  if (isFrame(element) && !element.contentDocument)
    return 'A cross-origin or sandboxed <iframe> cannot be read. Load zhubi inside the frame.';
  if (element.matches('.cm-content'))
    return 'CodeMirror renders only its viewport. Add the extension from "zhubi/codemirror" to the editor.';
  if (isCustomRendered(element))
    return 'This editor does not keep its text in editable DOM nodes. Pass a "createAdapter" option to attach().';
  if (getEditableRoot(element) && !supportsHighlights())
    return 'This browser lacks the CSS Custom Highlight API, which a contenteditable element needs.';
  return undefined;
}

/** Whether the user can edit `field` now, and its text may be read. */
export const isEditable = (field: HTMLElement): boolean => !isTextField(field) || isCheckable(field);

/** Autosize libraries, honeypots and rich editors add hidden fields, which the user cannot edit. */
export const isRendered = (field: HTMLElement): boolean =>
  // TinyMCE has `visibility: hidden` until its skin has loaded, and no observer reports the change.
  field.checkVisibility({ visibilityProperty: !isFrame(field) }) && field.ariaHidden !== 'true';

/** The adapter may append its overlay to `container`. */
export const createAdapter = (field: HTMLElement, container: ParentNode): EditorAdapter =>
  isTextField(field) ? new TextFieldAdapter(field, container) : new RichTextAdapter(getEditableRoot(field)!);
