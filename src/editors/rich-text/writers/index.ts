// Writers import only types from the editors. Each finds its editor's instance from the DOM, so a site passes nothing.
import type { NodeSpan } from '../text-model.ts';
import { findCkeditorWriter } from './ckeditor.ts';
import { findLexicalWriter } from './lexical.ts';
import { findProseMirrorWriter } from './prosemirror.ts';
import { findQuillWriter } from './quill.ts';
import { findTinymceWriter } from './tinymce.ts';
import type { Writer } from './writer.ts';

/** The writer for the editor that manages the focused `root`, if it needs its own. `span` is about to be edited. */
export const findEditorWriter = (root: HTMLElement, span: NodeSpan): Writer | undefined =>
  findProseMirrorWriter(root, span) ??
  findLexicalWriter(root) ??
  findCkeditorWriter(root) ??
  findTinymceWriter(root) ??
  findQuillWriter(root);
