import type { LexicalEditor, TextNode } from 'lexical';
import type { Writer } from './writer.ts';

/** Lexical's own look-up is a module export, which is out of reach. It stores each node's key on the node's element. */
function findTextNode(editor: LexicalEditor, node: Text): TextNode | undefined {
  for (let element = node.parentElement; element; element = element.parentElement) {
    const key = Reflect.get(element, `__lexicalKey_${editor._key}`) as string | undefined;
    if (key === undefined) continue;
    const modelNode = editor.getEditorState()._nodeMap.get(key);
    return modelNode && 'spliceText' in modelNode ? (modelNode as TextNode) : undefined;
  }
  return undefined;
}

export function findLexicalWriter(root: HTMLElement & { __lexicalEditor?: LexicalEditor | null }): Writer | undefined {
  const editor = root.__lexicalEditor;
  if (!editor) return undefined;
  return (edits) => {
    const expectedTexts = edits.map(({ node }) => node.data);
    const textNodes = edits.map(({ node }) => findTextNode(editor, node));
    // read() first commits any update that is not rendered yet.
    const isCurrent = editor.read(() =>
      textNodes.every((node, index) => node?.isAttached() && node.getTextContent() === expectedTexts[index]),
    );
    const spliceTexts = (): void =>
      edits.forEach(({ start, end, text }, index) => textNodes[index]!.spliceText(start, end - start, text, true));
    if (isCurrent) editor.update(spliceTexts, { discrete: true, tag: 'history-push' });
    return isCurrent;
  };
}
