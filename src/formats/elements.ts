/** The HTML elements that may start or end inside a word. Any other tag separates segments. */
export const INLINE_ELEMENTS: ReadonlySet<string> = new Set(
  (
    'a abbr b bdi bdo big cite data dfn em emphasis font i ins mark nobr q rb ruby small span strong sub sup time u ' +
    'wbr router-link nuxt-link'
  ).split(' '),
);
