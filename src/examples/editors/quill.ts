import Quill from 'quill';
import 'quill/dist/quill.snow.css';

export function mountEditor(container: HTMLElement, html: string): Quill {
  const quill = new Quill(container.appendChild(document.createElement('div')), { theme: 'snow' });
  quill.setContents(quill.clipboard.convert({ html }));
  quill.history.clear();
  return quill;
}
