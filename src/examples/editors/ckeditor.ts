import { Bold, ClassicEditor, Code, Essentials, Italic, Link, Paragraph } from 'ckeditor5';
import 'ckeditor5/ckeditor5.css';

export const mountEditor = (container: HTMLElement, html: string): Promise<ClassicEditor> =>
  ClassicEditor.create({
    attachTo: container.appendChild(document.createElement('div')),
    root: { initialData: html },
    licenseKey: 'GPL',
    plugins: [Essentials, Paragraph, Bold, Italic, Code, Link],
    toolbar: ['undo', 'redo', 'bold', 'italic', 'code', 'link'],
  });
