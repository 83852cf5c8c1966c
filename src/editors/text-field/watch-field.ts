import type { TextField } from './text-field.ts';

/** Shadows a property on the instance until `signal` aborts. React has its own `value` accessor there, which is wrapped. */
function wrapProperty(
  field: TextField,
  name: keyof TextField,
  wrap: (original: PropertyDescriptor) => PropertyDescriptor,
  signal: AbortSignal,
): void {
  const { prototype } = field instanceof HTMLInputElement ? HTMLInputElement : HTMLTextAreaElement;
  const instanceDescriptor = Object.getOwnPropertyDescriptor(field, name);
  const original = instanceDescriptor ?? Object.getOwnPropertyDescriptor(prototype, name)!;
  Object.defineProperty(field, name, { ...original, ...wrap(original) });
  signal.addEventListener('abort', () => {
    if (instanceDescriptor) Object.defineProperty(field, name, instanceDescriptor);
    else Reflect.deleteProperty(field, name);
  });
}

/** Calls `onChange` whenever the value or the result of `isCheckable(field)` may have changed, until `signal` aborts. */
export function watchField(field: TextField, onChange: () => void, signal: AbortSignal): void {
  // `focus` and `selectionchange` detect writes through the prototype's setter, which bypass the wrappers below.
  for (const type of ['input', 'change', 'focus', 'selectionchange'])
    field.addEventListener(type, onChange, { signal });
  // `reset` fires before the form is reset.
  field.getRootNode().addEventListener('reset', () => setTimeout(onChange), { signal, capture: true });

  const observer = new MutationObserver(onChange);
  const attributeFilter = ['disabled', 'readonly', 'type', 'value', 'autocomplete', 'name', 'id'];
  observer.observe(field, { attributeFilter, childList: true, characterData: true, subtree: true });
  const fieldset = field.closest('fieldset');
  if (fieldset) observer.observe(fieldset, { attributeFilter: ['disabled'] });
  signal.addEventListener('abort', () => observer.disconnect());

  // Neither assigning `value` nor calling setRangeText() fires an event.
  const withNotification =
    (mutator: (...args: never[]) => void) =>
    (...args: unknown[]): void => {
      Reflect.apply(mutator, field, args);
      onChange();
    };
  wrapProperty(field, 'value', ({ set }) => ({ set: withNotification(set!) }), signal);
  wrapProperty(field, 'setRangeText', ({ value }) => ({ value: withNotification(value as () => void) }), signal);
}
