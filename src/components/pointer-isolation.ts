const POINTER_EVENT_TYPES = [
  'pointerdown',
  'pointerup',
  'mousedown',
  'mouseup',
  'touchstart',
  'touchend',
  'click',
  'dblclick',
];
/** The default double-click interval of Windows and macOS. */
const DOUBLE_CLICK_INTERVAL_MS = 500;
/** How far the second press of a double click may be from the first, in pixels. */
const DOUBLE_CLICK_RADIUS = { mouse: 6, touch: 20 };

function stopPointerEvents(element: HTMLElement): void {
  for (const type of POINTER_EVENT_TYPES) {
    element.addEventListener(type, (event) => {
      event.stopPropagation();
      if (type === 'mousedown' || type === 'click') event.preventDefault();
    });
  }
}

/** Covers the position of `click` with a transparent element, which receives the other presses of a multi-click. */
function addClickShield(container: Node, click: MouseEvent): void {
  const isTouch = click instanceof PointerEvent && click.pointerType === 'touch';
  const radius = DOUBLE_CLICK_RADIUS[isTouch ? 'touch' : 'mouse'];
  const shield = container.appendChild(Object.assign(document.createElement('div'), { popover: 'manual' }));
  const zoom = shield.currentCSSZoom || 1;
  shield.style.cssText = `all: initial; position: fixed; zoom: ${1 / zoom}; touch-action: manipulation;
    left: ${click.clientX - radius}px; top: ${click.clientY - radius}px; width: ${2 * radius}px; height: ${2 * radius}px`;
  shield.showPopover();
  stopPointerEvents(shield);

  const startTimer = (): ReturnType<typeof setTimeout> => setTimeout(() => shield.remove(), DOUBLE_CLICK_INTERVAL_MS);
  let timer = startTimer();
  shield.addEventListener('pointerdown', () => {
    clearTimeout(timer);
    timer = startTimer();
  });
}

/**
 * Prevents a press on `element` from blurring the field, activating an enclosing label or counting as a click outside
 * a dialog. A click may remove `element`, so the second press of a double click is kept from the page too.
 */
export function isolatePointerEvents(element: HTMLElement): void {
  stopPointerEvents(element);
  // In the capture phase `element` is still connected. `detail` is 0 for a click from the keyboard.
  element.addEventListener('click', (click) => click.detail > 0 && addClickShield(element.getRootNode(), click), {
    capture: true,
  });
}
