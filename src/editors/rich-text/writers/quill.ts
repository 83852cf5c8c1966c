import { replaceNodeData } from '../node-edits.ts';
import type { Writer } from './writer.ts';

/** Quill observes its DOM, and turns all the mutations of one task into one minimal delta from the user. */
export function findQuillWriter(root: HTMLElement): Writer | undefined {
  if (!root.classList.contains('ql-editor')) return undefined;
  return (edits) => {
    replaceNodeData(edits);
    return true;
  };
}
