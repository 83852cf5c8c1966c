/** A "show password" button sets `type` to `text`, so the current attributes are not sufficient. */
const passwordFields = new WeakSet<Element>();

/** Identifies a password that was revealed before zhubi loaded. */
const PASSWORD_NAME = /passw(?:or)?d|passphrase|pwd/i;

/** Whether `field` is, or has ever been observed as, a password field. */
export function isPasswordField(field: Element): boolean {
  const isPassword =
    /password/i.test(field.getAttribute('autocomplete') ?? '') ||
    (field instanceof HTMLInputElement &&
      (field.type === 'password' || PASSWORD_NAME.test(`${field.name} ${field.id}`)));
  if (isPassword) passwordFields.add(field);
  return passwordFields.has(field);
}

/** Some frameworks reveal a password by replacing its `<input>` with another. */
export function inheritPasswordState(removedField: Element, replacement: Element): void {
  if (isPasswordField(removedField) && replacement instanceof HTMLInputElement) passwordFields.add(replacement);
}
