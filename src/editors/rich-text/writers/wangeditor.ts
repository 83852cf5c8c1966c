// wangEditor renders in a microtask, so its model may be ahead of its DOM. The DOM has no reference to the model, but
// Dom7 keeps the editor's event handlers on the root: `beforeinput` selects in the model, and `copy` serializes that.
import { getWindow } from '../../geometry.ts';
import type { NodeEdit } from '../node-edits.ts';

type Root = HTMLElement & { dom7Listeners?: Record<string, { listener(event: object): void }[] | undefined> };

interface ModelNode {
  text?: string;
  children?: ModelNode[];
}

const joinTexts = (nodes: ModelNode[]): string =>
  nodes.map(({ text, children = [] }) => text ?? joinTexts(children)).join('');

/** Unlike a dispatched event, the call reaches no listener of the site, and passes on what the handler throws. */
function callHandler(root: Root, type: string, event: object): void {
  root.dom7Listeners![type]![0].listener({ ...event, target: root, preventDefault: () => undefined });
}

function selectInModel(root: Root, node: Node, endOffset: number): void {
  const { StaticRange } = getWindow(root);
  const range = new StaticRange({ startContainer: node, startOffset: 0, endContainer: node, endOffset });
  callHandler(root, 'beforeinput', { inputType: '', getTargetRanges: () => [range] });
}

/** The model's text at the position of `node`. Undefined if the model's node there is missing or not rendered. */
function readModelText(root: Root, node: Text): string | undefined {
  const dataByType = new Map<string, string>();
  try {
    selectInModel(root, node, node.length);
    callHandler(root, 'copy', { clipboardData: { setData: dataByType.set.bind(dataByType) } });
    const json = decodeURIComponent(atob(dataByType.get('application/x-slate-fragment')!));
    return joinTexts(JSON.parse(json) as ModelNode[]);
  } catch {
    return undefined;
  }
}

/** Whether `root` is a wangEditor whose model no longer has the text of a node of `edits` at that node's position. */
export function hasOutdatedWangEditorNode(root: Root, edits: readonly NodeEdit[]): boolean {
  if (!root.id.startsWith('w-e-textarea-') || !root.dom7Listeners?.copy) return false;
  for (const node of new Set(edits.map((edit) => edit.node))) {
    const modelText = readModelText(root, node);
    // A block's last newline is rendered twice.
    if (modelText?.trimEnd() === node.data.trimEnd()) continue;
    // The editor throws when it renders a selection that is outside its model.
    selectInModel(root, modelText === undefined ? root.querySelector('[data-slate-leaf] > *')!.firstChild! : node, 0);
    return true;
  }
  return false;
}
