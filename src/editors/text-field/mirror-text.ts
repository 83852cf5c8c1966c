import type { Span } from '../../core/span.ts';
import { measureCommonAffixes } from '../../core/text-diff.ts';
import { UNDERLINE_STYLE } from '../highlights.ts';

interface Line {
  start: number;
  /** Includes the line terminator. */
  text: string;
  /** Relative to `start`. */
  spans: Span[];
}

function splitIntoLines(value: string, spans: readonly Span[]): Line[] {
  const lines: Line[] = [];
  for (let start = 0, next = 0, end; start < value.length; start = end) {
    end = value.indexOf('\n', start) + 1 || value.length;
    const lineSpans: Span[] = [];
    for (; next < spans.length && spans[next].start < end; next++) {
      lineSpans.push({ start: spans[next].start - start, end: spans[next].end - start });
    }
    lines.push({ start, text: value.slice(start, end), spans: lineSpans });
  }
  return lines;
}

const areLinesEqual = (a: Line, b: Line): boolean =>
  a.text === b.text &&
  a.spans.length === b.spans.length &&
  a.spans.every(({ start, end }, i) => start === b.spans[i].start && end === b.spans[i].end);

function renderLine({ text, spans }: Line): HTMLElement {
  const block = document.createElement('div');
  block.style.unicodeBidi = 'inherit';
  spans.forEach(({ start, end }, i) => {
    const mark = document.createElement('span');
    mark.textContent = text.slice(start, end);
    mark.style.cssText = UNDERLINE_STYLE;
    block.append(text.slice(spans[i - 1]?.end ?? 0, start), mark);
  });
  block.append(text.slice(spans.at(-1)?.end ?? 0));
  return block;
}

/** A marked-up copy of a text, as a block for each line, so that the browser lays out only what changed. */
export class MirrorText {
  readonly #container: HTMLElement;
  #lines: Line[] = [];
  #blocks: HTMLElement[] = [];

  constructor(container: HTMLElement) {
    this.#container = container;
  }

  render(value: string, spans: readonly Span[]): void {
    const [before, after] = [this.#lines, splitIntoLines(value, spans)];
    const areEqualAt = (beforeIndex: number, afterIndex: number): boolean =>
      areLinesEqual(before[beforeIndex], after[afterIndex]);
    const { suffixLength } = measureCommonAffixes(before, after, areEqualAt);
    const suffixBlocks = this.#blocks.splice(before.length - suffixLength);

    // In a field, `text-indent` applies only to the first line.
    (this.#blocks.at(0) ?? suffixBlocks.at(0))?.style.setProperty('text-indent', '0');
    const blocks = after.slice(0, after.length - suffixLength).map((line, i) => {
      const oldBlock = this.#blocks.at(i);
      if (oldBlock && areLinesEqual(before[i], line)) return oldBlock;
      const block = renderLine(line);
      block.style.textIndent = '0';
      if (oldBlock) oldBlock.replaceWith(block);
      else this.#container.insertBefore(block, suffixBlocks.at(0) ?? null);
      return block;
    });
    for (const unusedBlock of this.#blocks.slice(blocks.length)) unusedBlock.remove();
    [this.#lines, this.#blocks] = [after, [...blocks, ...suffixBlocks]];
    this.#blocks.at(0)?.style.removeProperty('text-indent');
  }

  /** The mark of the span that starts at `offset`. */
  getMarkAt(offset: number): HTMLElement | undefined {
    const index = this.#lines.findLastIndex(({ start }) => start <= offset);
    const line = this.#lines.at(index);
    const spanIndex = line?.spans.findIndex(({ start }) => line.start + start === offset) ?? -1;
    return spanIndex < 0 ? undefined : (this.#blocks[index].children[spanIndex] as HTMLElement);
  }
}
