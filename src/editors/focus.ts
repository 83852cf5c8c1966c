/** Unlike `:focus-within`, this also holds while the window is inactive, and for a shadow host. */
export const containsFocus = (element: Element): boolean =>
  element.contains((element.getRootNode() as Partial<DocumentOrShadowRoot>).activeElement ?? null);
