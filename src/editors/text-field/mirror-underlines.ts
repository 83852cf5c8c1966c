import { autoUpdate } from '@floating-ui/dom';
import type { Span } from '../../core/span.ts';
import { clipToAncestors } from '../geometry.ts';
import { HIGHLIGHT_COLOR } from '../highlights.ts';
import { MirrorText } from './mirror-text.ts';
import type { TextField } from './text-field.ts';
import type { Underlines } from './underlines.ts';

/** The CSS properties that affect the layout of a field's text. */
const LAYOUT_PROPERTIES = `
  direction unicode-bidi writing-mode padding-top padding-right padding-bottom padding-left
  font-family font-size font-weight font-style font-stretch font-size-adjust font-kerning font-variant
  font-feature-settings font-variation-settings font-optical-sizing line-height letter-spacing word-spacing
  text-align text-align-last text-indent text-transform text-rendering text-autospace text-spacing-trim
  white-space overflow-wrap word-break line-break hyphens tab-size
`
  .trim()
  .split(/\s+/);

/** Overlays a transparent copy of the text on the field, and underlines the copy. It needs no value ranges. */
export class MirrorUnderlines implements Underlines {
  readonly #field: TextField;
  /** A 1 px square whose bounding rectangle gives the origin and the scale of the mirror's coordinate system. */
  readonly #origin = document.createElement('div');
  readonly #clip = this.#origin.appendChild(document.createElement('div'));
  readonly #copy = this.#clip.appendChild(document.createElement('div'));
  readonly #text = new MirrorText(this.#copy);
  #activeMark?: HTMLElement;
  #removeListeners?: () => void;

  constructor(field: TextField, container: ParentNode) {
    this.#field = field;
    this.#origin.ariaHidden = 'true';
    this.#origin.inert = true;
    this.#origin.style.cssText =
      'all: initial; position: absolute; width: 1px; height: 1px; pointer-events: none; visibility: inherit';
    this.#clip.style.cssText = 'position: absolute; left: 0; top: 0; overflow: clip; transform-origin: 0 0';
    this.#copy.style.cssText =
      'position: absolute; box-sizing: border-box; color: transparent; forced-color-adjust: none';
    container.append(this.#origin);
  }

  draw(spans: readonly Span[]): void {
    this.#text.render(spans.length > 0 ? this.#field.value : '', spans);
    this.#origin.style.display = spans.length > 0 ? 'block' : 'none';
    if (spans.length === 0) this.#stopTracking();
    else if (this.#removeListeners) this.#align();
    else this.#startTracking();
  }

  highlight(span?: Span): void {
    this.#activeMark?.style.removeProperty('background');
    this.#activeMark = span && this.#text.getMarkAt(span.start);
    this.#activeMark?.style.setProperty('background', HIGHLIGHT_COLOR);
  }

  getRects({ start }: Span): DOMRect[] {
    if (this.#removeListeners) this.#align();
    return [...(this.#text.getMarkAt(start)?.getClientRects() ?? [])];
  }

  /** The viewport rectangles of all drawn spans. */
  getAllRects(): DOMRect[] {
    return [...this.#copy.querySelectorAll('span')].flatMap((mark) => [...mark.getClientRects()]);
  }

  remove(): void {
    this.#stopTracking();
    this.#origin.remove();
  }

  #startTracking(): void {
    const listeners = new AbortController();
    const { signal } = listeners;
    const align = (): void => this.#align();
    // An <input> scrolls to its caret without a scroll event.
    for (const type of ['scroll', 'selectionchange', 'focus', 'blur', 'transitionend'])
      this.#field.addEventListener(type, align, { signal });
    document.fonts.addEventListener('loadingdone', align, { signal });
    const styleObserver = new MutationObserver(align);
    styleObserver.observe(this.#field, { attributes: true });
    const stopUpdates = autoUpdate(this.#field, this.#origin, align);
    this.#removeListeners = (): void => {
      listeners.abort();
      styleObserver.disconnect();
      stopUpdates();
    };
  }

  #stopTracking(): void {
    this.#removeListeners?.();
    this.#removeListeners = undefined;
  }

  #align(): void {
    const field = this.#field;
    const style = getComputedStyle(field);
    const sumPixels = (...properties: string[]): number =>
      properties.reduce((sum, name) => sum + parseFloat(style.getPropertyValue(name)), 0);
    // Layout sizes are fractional, and clientWidth rounds enough to move a line break.
    const getOuterSize = (size: string, first: string, second: string): number =>
      sumPixels(size) +
      (style.boxSizing === 'border-box'
        ? 0
        : sumPixels(`padding-${first}`, `padding-${second}`, `border-${first}-width`, `border-${second}-width`));
    const borders = sumPixels('border-left-width', 'border-right-width');
    const scrollbar =
      field instanceof HTMLInputElement ? 0 : Math.round(field.offsetWidth - field.clientWidth - borders);

    const border = field.getBoundingClientRect();
    const origin = this.#origin.getBoundingClientRect();
    this.#clip.hidden = border.width === 0 || origin.width === 0;
    if (this.#clip.hidden) return;
    // Some browsers leave the scrollbar out of a content box's computed width.
    const computedWidth = getOuterSize('width', 'left', 'right');
    const outerWidth = computedWidth + (field.offsetWidth - computedWidth > 1 ? scrollbar : 0);
    const scale = border.width / outerWidth;
    const width = outerWidth - borders - scrollbar;
    const height =
      field instanceof HTMLInputElement
        ? getOuterSize('height', 'top', 'bottom') - sumPixels('border-top-width', 'border-bottom-width')
        : field.clientHeight;
    const left = field instanceof HTMLInputElement ? sumPixels('border-left-width') : field.clientLeft;
    const paddingBox = new DOMRect(
      border.left + left * scale,
      border.top + sumPixels('border-top-width') * scale,
      width * scale,
      height * scale,
    );
    const visible = clipToAncestors(field, paddingBox);

    const shift = `translate(${(visible.left - origin.left) / origin.width}px, ${(visible.top - origin.top) / origin.width}px)`;
    this.#origin.style.zIndex = style.zIndex;
    Object.assign(this.#clip.style, {
      transform: `${shift} scale(${scale / origin.width})`,
      width: `${visible.width / scale}px`,
      height: `${visible.height / scale}px`,
      visibility: style.visibility,
    });
    for (const property of LAYOUT_PROPERTIES) this.#copy.style.setProperty(property, style.getPropertyValue(property));
    this.#copy.lang = field.closest('[lang]')?.getAttribute('lang') ?? document.documentElement.lang;
    Object.assign(this.#copy.style, {
      left: `${(paddingBox.left - visible.left) / scale - field.scrollLeft}px`,
      top: `${(paddingBox.top - visible.top) / scale - field.scrollTop}px`,
      width: `${width}px`,
    });
    // An <input> centres its one line.
    if (field instanceof HTMLInputElement) {
      Object.assign(this.#copy.style, {
        whiteSpace: 'pre',
        lineHeight: `${height - sumPixels('padding-top', 'padding-bottom')}px`,
      });
    }
  }
}
