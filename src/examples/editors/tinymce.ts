import tinymce, { type Editor } from 'tinymce';
import 'tinymce/icons/default/icons.js';
import 'tinymce/models/dom/model.js';
import 'tinymce/skins/content/default/content.js';
import 'tinymce/skins/ui/oxide/content.js';
import 'tinymce/skins/ui/oxide/skin.js';
import 'tinymce/themes/silver/theme.js';

export async function mountEditor(container: HTMLElement, html: string): Promise<Editor> {
  const target = container.appendChild(Object.assign(document.createElement('textarea'), { value: html }));
  // With `default`, TinyMCE takes the bundled style sheets.
  const bundledStyles = { skin_url: 'default', content_css: 'default' };
  const [editor] = await tinymce.init({ target, ...bundledStyles, license_key: 'gpl', menubar: false, height: 260 });
  return editor;
}
