// Underlines through the CSS Custom Highlight API, which the browser paints together with the text.
import { getWindow } from './geometry.ts';

export const COLOR_PROPERTY = '--zhubi-underline-color';
const COLOR = `var(${COLOR_PROPERTY}, #e5402e)`;

export const HIGHLIGHT_COLOR = `color-mix(in srgb, ${COLOR} 16%, transparent)`;

/** Longhands, because Safari 18 ignores a `text-decoration` shorthand that has a style or a colour. */
export const UNDERLINE_STYLE = `
  text-decoration-line: underline;
  text-decoration-style: wavy;
  text-decoration-color: ${COLOR};
  text-decoration-thickness: max(1px, 0.07em);
  text-decoration-skip-ink: none;
  text-underline-offset: 0.13em;
`;

export const [UNDERLINE_HIGHLIGHT_NAME, ACTIVE_HIGHLIGHT_NAME] = ['zhubi', 'zhubi-current'];
/** The browser lays out every highlighted range after each keystroke. Above this count, distant ranges are not painted. */
export const MAX_UNCULLED_RANGE_COUNT = 100;

const sheetsByDocument = new WeakMap<Document, CSSStyleSheet>();

export const supportsHighlights = (): boolean => 'highlights' in CSS;

/** All editors in the document of `element` share one Highlight per `name`. */
export function getSharedHighlight(element: Element, name: string): Highlight {
  const { CSS, Highlight } = getWindow(element);
  if (!CSS.highlights.has(name)) CSS.highlights.set(name, new Highlight());
  return CSS.highlights.get(name)!;
}

/** Call it on every draw, because a page may replace `adoptedStyleSheets`. */
export function adoptHighlightStyles(element: Element): void {
  if (!element.isConnected) return;
  const { CSSStyleSheet, document, frameElement } = getWindow(element);
  let sheet = sheetsByDocument.get(document);
  if (!sheet) {
    sheetsByDocument.set(document, (sheet = new CSSStyleSheet()));
    sheet.replaceSync(
      `:root {} ::highlight(${UNDERLINE_HIGHLIGHT_NAME}) { ${UNDERLINE_STYLE} } ::highlight(${ACTIVE_HIGHLIGHT_NAME}) { background-color: ${HIGHLIGHT_COLOR} }`,
    );
  }
  // A frame does not inherit custom properties.
  if (document !== window.document && frameElement) {
    const color = getComputedStyle(frameElement).getPropertyValue(COLOR_PROPERTY);
    (sheet.cssRules[0] as CSSStyleRule).style.setProperty(COLOR_PROPERTY, color);
  }
  const root = element.getRootNode() as Document | ShadowRoot;
  if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets.push(sheet);
}

/** Paints DOM ranges in one named highlight. It reuses its `Range` objects, because each one slows every DOM change. */
export class RangePainter {
  readonly #element: Element;
  readonly #highlight: Highlight;
  readonly #ranges: Range[] = [];

  constructor(element: Element, name: string) {
    this.#element = element;
    this.#highlight = getSharedHighlight(element, name);
  }

  paint(boundaries: readonly StaticRangeInit[]): void {
    if (boundaries.length > 0) adoptHighlightStyles(this.#element);
    boundaries.forEach((expected, index) => {
      const range = (this.#ranges[index] ??= this.#element.ownerDocument.createRange());
      if (this.#highlight.has(range) && haveSameBoundaries(range, expected)) return;
      // Not every browser repaints when a registered range moves.
      this.#highlight.delete(range);
      this.#highlight.add(setBoundaries(range, expected));
    });
    for (const range of this.#ranges.splice(boundaries.length)) this.#highlight.delete(range);
  }
}

const haveSameBoundaries = (a: StaticRangeInit, b: StaticRangeInit): boolean =>
  a.startContainer === b.startContainer &&
  a.startOffset === b.startOffset &&
  a.endContainer === b.endContainer &&
  a.endOffset === b.endOffset;

export function setBoundaries(range: Range, boundaries: StaticRangeInit): Range {
  range.setStart(boundaries.startContainer, boundaries.startOffset);
  range.setEnd(boundaries.endContainer, boundaries.endOffset);
  return range;
}
