import { Editor } from '@tiptap/core';
import StarterKit from '@tiptap/starter-kit';

export const mountEditor = (element: HTMLElement, content: string): Editor =>
  new Editor({ element, content, extensions: [StarterKit] });
