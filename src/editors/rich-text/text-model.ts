import { HIDDEN } from '../../core/placeholder.ts';
import { findOverlapping, type Span } from '../../core/span.ts';
import { CLASSIFIED_ATTRIBUTES, classifyElement } from './classify.ts';

/** The characters of one text node from `start` to `end`. */
export interface NodeSpan extends Span {
  node: Text;
}

/** A child's share of its parent's text. A text node has several if it contains fillers. */
interface Part extends Span {
  node: Node;
  /** The offset in a text node at which the part starts. */
  nodeOffset: number;
  /** Undefined for a text node. */
  snapshot?: Snapshot;
}

interface Snapshot {
  text: string;
  parts: Part[];
  isBlock: boolean;
}

/** Runs between the zero-width fillers that editors insert to hold a caret. */
const VISIBLE_RUN = /[^\u200B\u2060\uFEFF]+/g;
const COLLAPSIBLE_SPACE = /^[ \t\r\n]*$/;

// Not `instanceof`: the node may be in another frame.
const isText = (node: Node): node is Text => node.nodeType === Node.TEXT_NODE;
const isElement = (node: Node): node is Element => node.nodeType === Node.ELEMENT_NODE;
const createLeaf = (text: string, isBlock = false): Snapshot => ({ text, parts: [], isBlock });

function collectNodeSpans({ parts }: Snapshot, start: number, end: number): NodeSpan[] {
  return findOverlapping(parts, { start, end }).flatMap((part) => {
    const [from, to] = [Math.max(start, part.start) - part.start, Math.min(end, part.end) - part.start];
    if (part.snapshot) return collectNodeSpans(part.snapshot, from, to);
    return { node: part.node as Text, start: part.nodeOffset + from, end: part.nodeOffset + to };
  });
}

/** The offset in the text of `element` of a DOM position inside it. */
function findOffset(element: Node, { text, parts }: Snapshot, node: Node, nodeOffset: number): number {
  let child: Node | null = node === element ? node.childNodes.item(nodeOffset) : node;
  while (child && child.parentNode !== element) child = child.parentNode;
  const own = parts.findLast((part) => part.node === child && part.nodeOffset <= nodeOffset);
  if (own && node !== element) {
    if (own.snapshot) return own.start + findOffset(own.node, own.snapshot, node, nodeOffset);
    return Math.min(own.end, own.start + nodeOffset - own.nodeOffset);
  }
  for (; child; child = child.nextSibling) {
    const next = parts.find((part) => part.node === child);
    if (next) return next.start;
  }
  return text.length;
}

/**
 * The plain text of an editable element, and the mapping between its offsets and DOM positions. Blocks and `<br>` are
 * newlines. Each element's text is cached, so that an edit costs time only in the elements that contain it.
 */
export class TextModel {
  readonly #root: HTMLElement;
  readonly #onMutation: () => void;
  readonly #observer: MutationObserver;
  readonly #snapshots = new WeakMap<Node, Snapshot>();

  /** `onMutation` is called after the DOM has changed, until `dispose()`. */
  constructor(root: HTMLElement, onMutation: () => void) {
    this.#root = root;
    this.#onMutation = onMutation;
    this.#observer = new MutationObserver((records) => {
      this.#invalidate(records);
      onMutation();
    });
    const attributeFilter = CLASSIFIED_ATTRIBUTES;
    this.#observer.observe(root, { subtree: true, childList: true, characterData: true, attributeFilter });
  }

  get text(): string {
    return this.#getRootSnapshot().text;
  }

  /** The text nodes' shares of `span`, in order. Newlines between blocks and opaque elements have none. */
  getNodeSpans({ start, end }: Span): NodeSpan[] {
    return collectNodeSpans(this.#getRootSnapshot(), start, end);
  }

  getBoundaries(span: Span): StaticRangeInit | undefined {
    const nodeSpans = this.getNodeSpans(span);
    const [first, last] = [nodeSpans.at(0), nodeSpans.at(-1)];
    return (
      first &&
      last && { startContainer: first.node, startOffset: first.start, endContainer: last.node, endOffset: last.end }
    );
  }

  /** An empty span at `offset`, in the node of the preceding character, or else of the following one. */
  getCaretSpan(offset: number): NodeSpan | undefined {
    const before = this.getNodeSpans({ start: offset - 1, end: offset }).at(0);
    if (before) return { ...before, start: before.end };
    const after = this.getNodeSpans({ start: offset, end: offset + 1 }).at(0);
    return after && { ...after, end: after.start };
  }

  /** Undefined if the position is outside the root. */
  getOffset(node: Node, nodeOffset: number): number | undefined {
    return this.#root.contains(node) ? findOffset(this.#root, this.#getRootSnapshot(), node, nodeOffset) : undefined;
  }

  dispose(): void {
    this.#observer.disconnect();
  }

  #getRootSnapshot(): Snapshot {
    const records = this.#observer.takeRecords();
    if (records.length > 0) {
      this.#invalidate(records);
      queueMicrotask(this.#onMutation);
    }
    return this.#getSnapshot(this.#root, true);
  }

  #invalidate(records: readonly MutationRecord[]): void {
    for (const { type, target, addedNodes } of records) {
      // Editors toggle classes of the root on each focus change, which must not discard the whole cache.
      const subtrees = type === 'attributes' && target !== this.#root ? [target] : [...addedNodes];
      // An added subtree may have been changed while it was detached, and so unobserved.
      for (const subtree of subtrees.filter(isElement))
        for (const element of [subtree, ...subtree.querySelectorAll('*')]) this.#snapshots.delete(element);
      for (let node: Node | null = target; node; node = node.parentNode) this.#snapshots.delete(node);
    }
  }

  #getSnapshot(element: Element, isParentEditable: boolean): Snapshot {
    let snapshot = this.#snapshots.get(element);
    if (!snapshot) this.#snapshots.set(element, (snapshot = this.#createSnapshot(element, isParentEditable)));
    return snapshot;
  }

  #createSnapshot(element: Element, isParentEditable: boolean): Snapshot {
    const { content, isBlock, preservesNewlines } = classifyElement(element);
    // The root's own `lang` and `spellcheck` are editors' defaults, which say nothing about the text.
    if (element === this.#root) return this.#joinChildren(element, true, true, preservesNewlines);
    if (content === 'omitted') return createLeaf('');
    if (element.localName === 'br') return createLeaf('\n');
    const editability = element.getAttribute('contenteditable');
    const isEditable = editability === null ? isParentEditable : editability.toLowerCase() !== 'false';
    // A widget, such as a table, is not editable itself but has editable cells.
    const hasProse = content === 'prose' && (isEditable || element.querySelector('[contenteditable=true]'));
    return hasProse ? this.#joinChildren(element, isEditable, isBlock, preservesNewlines) : createLeaf(HIDDEN, isBlock);
  }

  #joinChildren(element: Element, isEditable: boolean, isBlock: boolean, preservesNewlines: boolean): Snapshot {
    const parts: Part[] = [];
    let [text, followsBlock, hasBlock] = ['', false, false];
    const appendPart = (node: Node, partText: string, nodeOffset: number, snapshot?: Snapshot): void => {
      const isPartBlock = snapshot?.isBlock ?? false;
      if (parts.length > 0 && (isPartBlock || followsBlock)) text += '\n';
      parts.push({ node, nodeOffset, snapshot, start: text.length, end: text.length + partText.length });
      text += partText;
      followsBlock = isPartBlock;
      hasBlock ||= isPartBlock;
    };
    for (let node = element.firstChild; node; node = node.nextSibling) {
      if (isElement(node)) {
        const snapshot = this.#getSnapshot(node, isEditable);
        if (snapshot.text || snapshot.isBlock) appendPart(node, snapshot.text, 0, snapshot);
      } else if (isText(node) && isEditable) {
        const isLineStart = followsBlock || (isBlock && parts.length === 0);
        if (!preservesNewlines && isLineStart && COLLAPSIBLE_SPACE.test(node.data)) continue;
        for (const { 0: run, index } of node.data.matchAll(VISIBLE_RUN))
          appendPart(node, preservesNewlines ? run : run.replaceAll('\n', ' '), index);
      }
    }
    // The last <br> of a block only keeps its line open.
    if (isBlock && parts.at(-1)?.node.nodeName === 'BR') text = text.slice(0, parts.pop()!.start);
    return { text, parts, isBlock: isBlock || hasBlock };
  }
}
