import type { NodeEdit } from '../node-edits.ts';

/** Applies `edits`, which are sorted last first, through an editor's model as one undo step. Returns false if it cannot. */
export type Writer = (edits: readonly NodeEdit[]) => boolean;
