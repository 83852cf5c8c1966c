import type { Span } from '../../core/span.ts';

/** A strategy for drawing underlines in a field. */
export interface Underlines {
  /** `spans` are sorted, and refer to the field's current value. */
  draw(spans: readonly Span[]): void;
  /** Highlights one drawn span, or none. */
  highlight(span?: Span): void;
  /** The viewport rectangles of a drawn span, one per line. */
  getRects(span: Span): DOMRect[];
  remove(): void;
}
