import type { Span } from '../../core/span.ts';
import { findFirstIndex } from '../../core/binary-search.ts';
import {
  ACTIVE_HIGHLIGHT_NAME,
  adoptHighlightStyles,
  getSharedHighlight,
  MAX_UNCULLED_RANGE_COUNT,
  UNDERLINE_HIGHLIGHT_NAME,
} from '../highlights.ts';
import type { TextField } from './text-field.ts';
import type { Underlines } from './underlines.ts';

/** A range inside a field's value. The browser maps it through edits. */
interface ValueRange extends AbstractRange {
  getClientRects(): DOMRectList;
  getBoundingClientRect(): DOMRect;
  disconnect(): void;
}
type RangedField = HTMLTextAreaElement & { createValueRange(start: number, end: number): ValueRange };

/** An <input> clips decorations below its line box, so it uses the mirror in every browser. */
export const hasValueRanges = (field: TextField): field is RangedField =>
  field instanceof HTMLTextAreaElement && 'createValueRange' in field;

/** Ranges within this many field heights of the scrollport are painted. */
const OVERSCAN_HEIGHTS = 3;

/** Underlines by highlighting ranges of the field's value. */
export class NativeUnderlines implements Underlines {
  readonly #field: RangedField;
  readonly #underlineHighlight: Highlight;
  readonly #activeHighlight: Highlight;
  readonly #resizeObserver = new ResizeObserver(() => this.#paint());
  /** Sorted by offset. */
  #ranges: ValueRange[] = [];
  #painted = new Set<ValueRange>();
  #activeRange?: ValueRange;

  constructor(field: RangedField) {
    this.#field = field;
    this.#underlineHighlight = getSharedHighlight(field, UNDERLINE_HIGHLIGHT_NAME);
    this.#activeHighlight = getSharedHighlight(field, ACTIVE_HIGHLIGHT_NAME);
    this.#resizeObserver.observe(field);
    field.addEventListener('scroll', this.#paint);
  }

  draw(spans: readonly Span[]): void {
    if (spans.length > 0) adoptHighlightStyles(this.#field);
    const previousRanges = this.#ranges;
    const rangesByStart = new Map(previousRanges.map((range) => [range.startOffset, range]));
    this.#ranges = spans.map(({ start, end }) => {
      const range = rangesByStart.get(start);
      return range?.endOffset === end ? range : this.#field.createValueRange(start, end);
    });
    this.#paint();
    const retainedRanges = new Set(this.#ranges);
    for (const range of previousRanges) if (!retainedRanges.has(range)) range.disconnect();
  }

  highlight(span?: Span): void {
    if (this.#activeRange) this.#activeHighlight.delete(this.#activeRange);
    this.#activeRange = span && this.#findRange(span);
    if (this.#activeRange) this.#activeHighlight.add(this.#activeRange);
  }

  getRects(span: Span): DOMRect[] {
    return [...(this.#findRange(span)?.getClientRects() ?? [])];
  }

  remove(): void {
    this.highlight();
    this.draw([]);
    this.#resizeObserver.disconnect();
    this.#field.removeEventListener('scroll', this.#paint);
  }

  readonly #paint = (): void => {
    const rangesToPaint = new Set(
      this.#ranges.length > MAX_UNCULLED_RANGE_COUNT ? this.#getOverscanRanges() : this.#ranges,
    );
    for (const range of this.#painted) if (!rangesToPaint.has(range)) this.#underlineHighlight.delete(range);
    for (const range of rangesToPaint) if (!this.#painted.has(range)) this.#underlineHighlight.add(range);
    this.#painted = rangesToPaint;
  };

  #getOverscanRanges(): ValueRange[] {
    const { top, bottom, height } = this.#field.getBoundingClientRect();
    const findFirstIndexBelow = (edge: number): number =>
      findFirstIndex(this.#ranges, (range) => range.getBoundingClientRect().top >= edge);
    return this.#ranges.slice(
      findFirstIndexBelow(top - OVERSCAN_HEIGHTS * height),
      findFirstIndexBelow(bottom + OVERSCAN_HEIGHTS * height),
    );
  }

  #findRange({ start }: Span): ValueRange | undefined {
    return this.#ranges.find(({ startOffset }) => startOffset === start);
  }
}
