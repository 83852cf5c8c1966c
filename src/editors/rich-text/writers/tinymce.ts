import type { TinyMCE } from 'tinymce';
import { replaceNodeData } from '../node-edits.ts';
import type { Writer } from './writer.ts';

/** TinyMCE's model is its DOM. Its package always defines the global. */
export function findTinymceWriter(root: HTMLElement): Writer | undefined {
  const editors = (window as { tinymce?: TinyMCE }).tinymce?.get?.();
  const editor = editors?.find((candidate) => candidate.getBody() === root);
  return (
    editor &&
    ((edits): boolean => {
      editor.undoManager.transact(() => replaceNodeData(edits));
      return true;
    })
  );
}
