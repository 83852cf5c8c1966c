import type { Span } from '../../core/span.ts';
import { findFirstIndex } from '../../core/binary-search.ts';
import { convertFromFrame } from '../geometry.ts';
import {
  ACTIVE_HIGHLIGHT_NAME,
  MAX_UNCULLED_RANGE_COUNT,
  RangePainter,
  setBoundaries,
  UNDERLINE_HIGHLIGHT_NAME,
} from '../highlights.ts';

/** Spans within the maximum distance of the viewport, in its heights, are painted once one within the minimum is not. */
const [MIN_OVERSCAN_HEIGHTS, MAX_OVERSCAN_HEIGHTS] = [0.5, 1];

/** Underlines spans of an editor whose text is in DOM nodes, without changing the nodes. */
export class RichTextUnderlines {
  readonly #root: HTMLElement;
  readonly #getBoundaries: (span: Span) => StaticRangeInit | undefined;
  readonly #underlinePainter: RangePainter;
  readonly #activePainter: RangePainter;
  readonly #probeRange: Range;
  #spans: readonly Span[] = [];
  #activeSpan?: Span;
  /** The indexes in `#spans` of the first painted span, and of the one after the last, while they are culled. */
  #paintedIndexes = [0, 0];
  #frameRequest = 0;

  /** `getBoundaries` returns undefined for a span that has no nodes. The underlines are removed when `signal` aborts. */
  constructor(root: HTMLElement, getBoundaries: (span: Span) => StaticRangeInit | undefined, signal: AbortSignal) {
    this.#root = root;
    this.#getBoundaries = getBoundaries;
    this.#underlinePainter = new RangePainter(root, UNDERLINE_HIGHLIGHT_NAME);
    this.#activePainter = new RangePainter(root, ACTIVE_HIGHLIGHT_NAME);
    this.#probeRange = root.ownerDocument.createRange();

    const onMove = (): void => void (this.#isCulled && this.repaint());
    for (const target of new Set([document, root.ownerDocument, root.getRootNode()]))
      target.addEventListener('scroll', onMove, { signal, capture: true, passive: true });
    addEventListener('resize', onMove, { signal });
    const resizeObserver = new ResizeObserver(onMove);
    resizeObserver.observe(root);
    signal.addEventListener('abort', () => {
      resizeObserver.disconnect();
      this.highlight(undefined);
      this.draw([]);
    });
  }

  draw(spans: readonly Span[]): void {
    this.#spans = spans;
    this.repaint();
  }

  highlight(span: Span | undefined): void {
    this.#activeSpan = span;
    this.#paintSpans(this.#activePainter, span ? [span] : []);
  }

  /** Call it when the editor has replaced nodes, which it may do without changing the text. */
  repaint(): void {
    this.highlight(this.#activeSpan);
    cancelAnimationFrame(this.#frameRequest);
    if (!this.#isCulled) return this.#paintSpans(this.#underlinePainter, this.#spans);
    // Culling reads the layout, which the next frame needs anyway.
    this.#frameRequest = requestAnimationFrame(() => this.#paintSpans(this.#underlinePainter, this.#getNearbySpans()));
  }

  /** The rectangles of `span` in the viewport of the root's own document. */
  getLocalRects(span: Span): DOMRect[] {
    const boundaries = this.#getBoundaries(span);
    return boundaries ? [...setBoundaries(this.#probeRange, boundaries).getClientRects()] : [];
  }

  /** The rectangles of `span` in this window's viewport, one per line. */
  getRects(span: Span): DOMRect[] {
    const lines: DOMRect[] = [];
    // Inline markup splits a line into several rectangles.
    for (const rect of this.getLocalRects(span).filter(({ width }) => width > 0)) {
      const line = lines.at(-1);
      if (line && rect.top + rect.height / 2 < line.bottom) line.width = Math.max(line.right, rect.right) - line.left;
      else lines.push(DOMRect.fromRect(rect));
    }
    return lines.map((rect) => convertFromFrame(this.#root, rect));
  }

  get #isCulled(): boolean {
    return this.#spans.length > MAX_UNCULLED_RANGE_COUNT;
  }

  #paintSpans(painter: RangePainter, spans: readonly Span[]): void {
    painter.paint(spans.flatMap((span) => this.#getBoundaries(span) ?? []));
  }

  #getNearbySpans(): readonly Span[] {
    const spans = this.#spans;
    // A span that is not rendered takes the position of the next one that is.
    const getTop = (firstIndex: number): number => {
      for (let index = firstIndex; index < spans.length; index++) {
        const rect = this.getRects(spans[index]).at(0);
        if (rect) return rect.top;
      }
      return Infinity;
    };
    const getEdges = (overscan: number): number[] => [-overscan * innerHeight, (1 + overscan) * innerHeight];
    const [[first, end], [top, bottom]] = [this.#paintedIndexes, getEdges(MIN_OVERSCAN_HEIGHTS)];
    // Two measurements confirm the previous indexes, whatever the number of spans.
    if ((first > 0 && getTop(first - 1) >= top) || getTop(end) < bottom)
      this.#paintedIndexes = getEdges(MAX_OVERSCAN_HEIGHTS).map((edge) =>
        findFirstIndex(spans, (_, index) => getTop(index) >= edge),
      );
    return spans.slice(...this.#paintedIndexes);
  }
}
