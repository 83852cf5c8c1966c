import { createEditor, type IDomEditor } from '@wangeditor/editor';
import '@wangeditor/editor/dist/css/style.css';

export const mountEditor = (container: HTMLElement, html: string): IDomEditor =>
  createEditor({
    selector: container.appendChild(document.createElement('div')),
    html,
    mode: 'simple',
    config: { autoFocus: false },
  });
