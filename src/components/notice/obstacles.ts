import { getFlatParent, rectsOverlap } from '../../editors/geometry.ts';

/** What a rectangle would cover: only background, the page's text or images, or something interactive. */
export type Obstacle = 'none' | 'content' | 'control';

const CONTROL_ROLES = 'button link checkbox radio switch tab option menuitem slider textbox combobox'.split(' ');
const CONTROL_SELECTOR = `a[href], button, input, select, textarea, label, summary, iframe, audio, video, [onclick],
  [contenteditable], ${CONTROL_ROLES.map((role) => `[role=${role}]`).join()}`;
const IMAGE_SELECTOR = 'img, svg, svg *, canvas, progress, meter';
/** Less than the size of a checkbox. */
const SAMPLE_SPACING_PX = 12;

function* getFlatAncestorsAndSelf(element: Element | null): Generator<Element> {
  for (; element; element = getFlatParent(element)) yield element;
}

/** The topmost element at a point, inside open shadow roots too. */
function hitTest(root: DocumentOrShadowRoot, x: number, y: number): Element | null {
  const element = root.elementFromPoint(x, y);
  const shadowRoot = element?.shadowRoot;
  return shadowRoot && shadowRoot !== root ? (hitTest(shadowRoot, x, y) ?? element) : element;
}

/** Evenly spaced coordinates that include both ends. */
function getSampleCoordinates(start: number, length: number): number[] {
  const intervalCount = Math.ceil(length / SAMPLE_SPACING_PX) || 1;
  return Array.from({ length: intervalCount + 1 }, (_, index) => start + (length * index) / intervalCount);
}

function isTextInRect(node: Node, rect: DOMRect): boolean {
  if (!(node instanceof Text) || !node.data.trim()) return false;
  const range = new Range();
  range.selectNodeContents(node);
  return [...range.getClientRects()].some((textRect) => rectsOverlap(textRect, rect));
}

/** The most important thing that `rect` would cover, other than `field`. */
export function getObstacle(rect: DOMRect, field: HTMLElement): Obstacle {
  const root = field.getRootNode() as Document | ShadowRoot;
  const hitElements = new Set<Element | null>();
  for (const x of getSampleCoordinates(rect.x, rect.width))
    for (const y of getSampleCoordinates(rect.y, rect.height))
      hitElements.add(hitTest(root, x, y) ?? hitTest(document, x, y));
  const elements = [...hitElements].filter((element) => element !== null && element !== field) as Element[];

  const fieldAncestors = new Set(getFlatAncestorsAndSelf(field));
  const isControl = (element: Element): boolean =>
    !fieldAncestors.has(element) &&
    !(element instanceof HTMLLabelElement && element.control === field) &&
    (element.matches(CONTROL_SELECTOR) || getComputedStyle(element).cursor === 'pointer');
  // Hit tests skip a child with `pointer-events: none`, which disabled buttons often have.
  const hasControlInRect = (element: Element): boolean =>
    [...element.children].some((child) => rectsOverlap(child.getBoundingClientRect(), rect) && isControl(child));
  if (elements.some((element) => getFlatAncestorsAndSelf(element).some(isControl) || hasControlInRect(element)))
    return 'control';

  const hasContentInRect = (element: Element): boolean =>
    element.matches(IMAGE_SELECTOR) || [...element.childNodes].some((node) => isTextInRect(node, rect));
  return elements.some(hasContentInRect) ? 'content' : 'none';
}
