import type { NodeSpan } from './text-model.ts';

/** The document's selection, also where `root` is in a shadow tree. */
export function getSelectedRange(root: HTMLElement): AbstractRange | undefined {
  const [selection, tree] = [root.ownerDocument.getSelection(), root.getRootNode()];
  if (!selection?.rangeCount) return undefined;
  if (tree instanceof ShadowRoot && selection.getComposedRanges)
    return selection.getComposedRanges({ shadowRoots: [tree] }).at(0);
  return selection.getRangeAt(0);
}

export function selectNodeSpan({ node, start, end }: NodeSpan): void {
  node.ownerDocument.getSelection()?.setBaseAndExtent(node, start, node, end);
}

/** Selects `span`, and makes the editor read the selection now. The browser's own event comes in a later task. */
export function selectAndNotify(span: NodeSpan): void {
  selectNodeSpan(span);
  span.node.ownerDocument.dispatchEvent(new Event('selectionchange'));
}
