// Page-wide guards against a click or a key reaching an unintended control.
import { field } from './page.ts';

/** Some touch browsers report each tap of a double tap as a first click. These limits identify the second one. */
const DOUBLE_TAP_TIMEOUT_MS = 300;
const DOUBLE_TAP_MAX_DISTANCE_PX = 24;

/**
 * A button's action often moves another control under the pointer, so the second click of a double click on a
 * button is discarded. A button with `data-repeatable` accepts every click.
 */
export function suppressDoubleClicks(): void {
  let buttonClick: MouseEvent | undefined;
  let isTouch = false;

  const isRepeat = (event: MouseEvent, first: MouseEvent): boolean =>
    event.detail > 1 ||
    (isTouch &&
      event.timeStamp - first.timeStamp < DOUBLE_TAP_TIMEOUT_MS &&
      Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) < DOUBLE_TAP_MAX_DISTANCE_PX);

  const onMouseEvent = (event: MouseEvent): void => {
    if (event.detail === 0) return; // Keyboard activation.
    if (buttonClick && isRepeat(event, buttonClick)) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.type === 'click') {
      const isOnButton = (event.target as Element).closest('button:not([data-repeatable])') !== null;
      buttonClick = isOnButton ? event : undefined;
    }
  };

  addEventListener('pointerdown', ({ pointerType }) => (isTouch = pointerType === 'touch'), { capture: true });
  for (const type of ['mousedown', 'click'] as const) addEventListener(type, onMouseEvent, { capture: true });
}

/** Focuses the text if the focused control was removed. */
export function restoreLostFocus(): void {
  // A control in a closed dialog stays the active element until the next frame.
  if (document.activeElement?.matches('body, dialog:not([open]) *')) field.focus({ preventScroll: true });
}
