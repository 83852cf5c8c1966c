import { autoUpdate, computePosition, flip, offset, shift, type Placement } from '@floating-ui/dom';
import { containsFocus } from '../editors/focus.ts';

export interface Anchor {
  element: HTMLElement;
  /** The viewport rectangle to position against, or undefined while it is scrolled out of view. */
  getRect(): DOMRect | undefined;
}

/**
 * Shows `panel` in the top layer beside `anchor`, and repositions it until the returned function is called.
 * While the anchor is out of view the panel is hidden. If it contains the focus, `close` is called instead.
 */
export function showPanel(panel: HTMLElement, anchor: Anchor, placement: Placement, close: () => void): () => void {
  const middleware = [offset(8), flip(), shift({ padding: 8 })];
  let rect = new DOMRect();
  const reference = { contextElement: anchor.element, getBoundingClientRect: () => rect };
  const updatePosition = (): void => {
    const visibleRect = anchor.getRect();
    if (!visibleRect && containsFocus(panel)) return close();
    panel.style.visibility = visibleRect ? 'visible' : 'hidden';
    rect = visibleRect ?? rect;
    void computePosition(reference, panel, { strategy: 'fixed', placement, middleware }).then(({ x, y }) =>
      Object.assign(panel.style, { left: `${x}px`, top: `${y}px` }),
    );
  };
  panel.togglePopover(true);
  // autoUpdate() observes only the ancestors' scrolling.
  const content = (anchor.element as Partial<HTMLIFrameElement>).contentDocument ?? anchor.element;
  content.addEventListener('scroll', updatePosition, true);
  const stopAutoUpdate = autoUpdate(reference, panel, updatePosition);
  return () => {
    content.removeEventListener('scroll', updatePosition, true);
    stopAutoUpdate();
  };
}

/** Defines a custom element unless `name` is taken: two copies of zhubi on one page share the first one's elements. */
export function defineElement(name: string, element: CustomElementConstructor): void {
  if (!customElements.get(name)) customElements.define(name, element);
}
