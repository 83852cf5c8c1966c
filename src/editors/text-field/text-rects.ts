import { MirrorUnderlines } from './mirror-underlines.ts';
import { isCheckable, type TextField } from './text-field.ts';

/**
 * The viewport rectangles that the text of `field` occupies, or its whole box if the text overflows or may not be
 * read. A temporary mirror is appended to `container`.
 */
export function measureTextRects(field: TextField, container: ParentNode): DOMRect[] {
  const overflows = field.scrollHeight > field.clientHeight + 1 || field.scrollWidth > field.clientWidth + 1;
  if (overflows || !isCheckable(field)) return [field.getBoundingClientRect()];
  const lines = Array.from(field.value.matchAll(/.+/g), ({ 0: line, index }) => ({
    start: index,
    end: index + line.length,
  }));
  const mirror = new MirrorUnderlines(field, container);
  mirror.draw(lines);
  const rects = mirror.getAllRects();
  mirror.remove();
  return rects;
}
