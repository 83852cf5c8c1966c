import type { ElementOptions } from '../entries/element.ts';

interface EditorModule {
  /** Creates the editor in `container`, and returns its instance. */
  mountEditor(container: HTMLElement, html: string, options?: ElementOptions): unknown;
}

/** Each editor is its own chunk. */
export const EDITOR_LOADERS: Record<string, () => Promise<EditorModule>> = {
  contenteditable: () => import('./editors/contenteditable.ts'),
  ProseMirror: () => import('./editors/prosemirror.ts'),
  Tiptap: () => import('./editors/tiptap.ts'),
  Quill: () => import('./editors/quill.ts'),
  Lexical: () => import('./editors/lexical.ts'),
  'CKEditor 5': () => import('./editors/ckeditor.ts'),
  TinyMCE: () => import('./editors/tinymce.ts'),
  wangEditor: () => import('./editors/wangeditor.ts'),
  'CodeMirror 6': () => import('./editors/codemirror.ts'),
};
