// Rectangles are in the coordinates of the viewport of the element's own document.

export const getWindow = (element: Element): typeof window => element.ownerDocument.defaultView ?? window;

/** The parent in the flat tree, which crosses slots and shadow roots. */
export function getFlatParent(element: Element): Element | null {
  const { assignedSlot, parentElement, parentNode } = element;
  return assignedSlot ?? parentElement ?? (parentNode instanceof ShadowRoot ? parentNode.host : null);
}

/** The next element in the containing block chain. An out-of-flow element skips the ancestors in between. */
function getLayoutParent(element: Element): Element | null {
  if (element.matches(':modal, :popover-open')) return null;
  const isOutOfFlow = /absolute|fixed/.test(getComputedStyle(element).position);
  return isOutOfFlow && element instanceof HTMLElement ? element.offsetParent : getFlatParent(element);
}

/** The ancestors whose `overflow` clips `element`, innermost first. The viewport is not included. */
function getClippingAncestors(element: Element): Element[] {
  const { body, documentElement } = element.ownerDocument;
  // The body's `overflow` applies to the viewport unless the root element has its own.
  const viewportSource = getComputedStyle(documentElement).overflow === 'visible' ? body : documentElement;
  const ancestors: Element[] = [];
  for (let node = getLayoutParent(element); node && node !== documentElement; node = getLayoutParent(node)) {
    const { overflow, display } = getComputedStyle(node);
    if (node !== viewportSource && overflow !== 'visible' && !/^(?:inline|contents)$/.test(display))
      ancestors.push(node);
  }
  return ancestors;
}

/** The ratio of viewport pixels to the element's CSS pixels, under transforms and zoom. */
export function getScale(element: Element): number {
  return (element instanceof HTMLElement && element.getBoundingClientRect().width / element.offsetWidth) || 1;
}

/** The scrollport: the border box without borders and scrollbars. */
function getScrollportRect(element: Element): DOMRect {
  const border = element.getBoundingClientRect();
  // Firefox excludes an <input>'s padding from clientWidth.
  if (element instanceof HTMLInputElement) return border;
  const [{ clientLeft, clientTop, clientWidth, clientHeight }, scale] = [element, getScale(element)];
  return new DOMRect(
    border.x + clientLeft * scale,
    border.y + clientTop * scale,
    clientWidth * scale,
    clientHeight * scale,
  );
}

const getViewportRect = (element: Element): DOMRect =>
  new DOMRect(0, 0, element.ownerDocument.documentElement.clientWidth, getWindow(element).innerHeight);

/** Converts `rect` from the viewport of the document of `element`, which may be in a frame, to this window's. */
export function convertFromFrame(element: Element, rect: DOMRect): DOMRect {
  const frame = element.ownerDocument === document ? null : getWindow(element).frameElement;
  if (!frame) return rect;
  const [{ x, y }, scale, { paddingLeft, paddingTop }] = [
    getScrollportRect(frame),
    getScale(frame),
    getComputedStyle(frame),
  ];
  const [left, top] = [x + (parseFloat(paddingLeft) + rect.x) * scale, y + (parseFloat(paddingTop) + rect.y) * scale];
  return convertFromFrame(frame, new DOMRect(left, top, rect.width * scale, rect.height * scale));
}

/** The intersection. Its width or height is 0 if the rectangles are disjoint. */
export function intersectRects(a: DOMRect, b: DOMRect): DOMRect {
  const [left, top] = [Math.max(a.left, b.left), Math.max(a.top, b.top)];
  const [right, bottom] = [Math.min(a.right, b.right), Math.min(a.bottom, b.bottom)];
  return new DOMRect(left, top, Math.max(0, right - left), Math.max(0, bottom - top));
}

export const isEmptyRect = ({ width, height }: DOMRect): boolean => width === 0 || height === 0;

export const rectsOverlap = (a: DOMRect, b: DOMRect): boolean => !isEmptyRect(intersectRects(a, b));

export const containsRect = (outer: DOMRect, inner: DOMRect): boolean =>
  inner.left >= outer.left && inner.right <= outer.right && inner.top >= outer.top && inner.bottom <= outer.bottom;

/** The part of `rect` that the clipping ancestors of `element` leave visible. By default `rect` is the viewport. */
export function clipToAncestors(element: Element, rect = getViewportRect(element)): DOMRect {
  return getClippingAncestors(element).map(getScrollportRect).reduce(intersectRects, rect);
}

/** The area of the viewport in which the content of `element` is visible. */
export const getVisibleContentRect = (element: Element): DOMRect =>
  intersectRects(getScrollportRect(element), clipToAncestors(element));

/** The same, but it includes content that overflows `element` without being clipped. */
export const getClipRect = (element: Element): DOMRect =>
  getComputedStyle(element).overflow === 'visible' ? clipToAncestors(element) : getVisibleContentRect(element);

/** The scroll offsets that centre `target` in `scrollport`, on each axis where it is not fully inside. */
function getCenteringDelta(target: DOMRect, scrollport: DOMRect, scale: number): ScrollToOptions {
  const getDelta = (start: 'left' | 'top', end: 'right' | 'bottom'): number =>
    target[start] < scrollport[start] || target[end] > scrollport[end]
      ? (target[start] + target[end] - scrollport[start] - scrollport[end]) / 2 / scale
      : 0;
  return { left: getDelta('left', 'right'), top: getDelta('top', 'bottom'), behavior: 'instant' };
}

/** Scrolls `element`, its ancestors and the window until a rectangle of its content is visible. */
export function scrollRectIntoView(element: Element, getRect: () => DOMRect): void {
  for (const scroller of [element, ...getClippingAncestors(element)])
    scroller.scrollBy(getCenteringDelta(getRect(), getScrollportRect(scroller), getScale(scroller)));
  getWindow(element).scrollBy(getCenteringDelta(getRect(), getViewportRect(element), 1));
}
