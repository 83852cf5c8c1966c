import {
  clipToAncestors,
  containsRect,
  getScale,
  getVisibleContentRect,
  intersectRects,
  isEmptyRect,
  rectsOverlap,
} from '../../editors/geometry.ts';
import { getObstacle, type Obstacle } from './obstacles.ts';

/** `label` is the icon with its text. `bar` is a line on the field's border, which needs no free space. */
type IndicatorSize = 'label' | 'icon' | 'bar';

/** In order of preference: a size, and the most that it may cover. */
const LAYOUTS: { size: IndicatorSize; allowedObstacles: Obstacle[] }[] = [
  { size: 'label', allowedObstacles: ['none'] },
  { size: 'icon', allowedObstacles: ['none'] },
  { size: 'icon', allowedObstacles: ['none', 'content'] },
];
const GAP_PX = 3;
/** The width of a textarea's resize handle. */
const RESIZER_PX = 16;

function getOuterCandidates({ left, right, top, bottom }: DOMRect, { width, height }: DOMRect): DOMRect[] {
  const [above, below] = [top - GAP_PX - height, bottom + GAP_PX];
  return [
    [right - width, below],
    [right - width, above],
    [right + GAP_PX, bottom - height],
    [left, below],
    [left, above],
  ].map(([x, y]) => new DOMRect(x, y, width, height));
}

/** Sets `size`, moves `indicator` to the origin of its containing block, and returns its viewport rectangle. */
function resetIndicator(indicator: HTMLElement, size: IndicatorSize): DOMRect {
  indicator.dataset.size = size;
  Object.assign(indicator.style, { left: '0', top: '0' });
  return indicator.getBoundingClientRect();
}

function moveIndicator(indicator: HTMLElement, from: DOMRect, x: number, y: number): void {
  const scale = getScale(indicator);
  Object.assign(indicator.style, { left: `${(x - from.x) / scale}px`, top: `${(y - from.y) / scale}px` });
}

/**
 * Sizes and positions `indicator` at the edge of `field`, where it covers neither the field's text nor a control.
 * Hit tests must ignore `indicator` during the call. Returns false if the field is out of view.
 */
export function positionIndicator(indicator: HTMLElement, field: HTMLElement, getTextRects: () => DOMRect[]): boolean {
  const clipRect = clipToAncestors(field);
  const fieldRect = intersectRects(field.getBoundingClientRect(), clipRect);
  if (isEmptyRect(fieldRect)) return false;
  const contentRect = getVisibleContentRect(field);
  let textRects: DOMRect[] | undefined;

  for (const { size, allowedObstacles } of LAYOUTS) {
    const origin = resetIndicator(indicator, size);
    const { width, height } = origin;
    const isFree = (rect: DOMRect): boolean =>
      containsRect(clipRect, rect) && allowedObstacles.includes(getObstacle(rect, field));
    const isFreeInside = (rect: DOMRect): boolean =>
      containsRect(contentRect, rect) &&
      isFree(rect) &&
      !(textRects ??= getTextRects()).some((textRect) => rectsOverlap(textRect, rect));
    const innerCandidate = new DOMRect(
      contentRect.right - RESIZER_PX - width,
      contentRect.bottom - GAP_PX - height,
      width,
      height,
    );
    const target = getOuterCandidates(fieldRect, origin).find(isFree) ?? [innerCandidate].find(isFreeInside);
    if (target) {
      moveIndicator(indicator, origin, target.x, target.y);
      return true;
    }
  }
  const origin = resetIndicator(indicator, 'bar');
  moveIndicator(indicator, origin, fieldRect.left + GAP_PX, fieldRect.bottom - origin.height);
  return true;
}
