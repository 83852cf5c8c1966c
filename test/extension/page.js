// A site that has rich editors and no zhubi of its own.
const LOADERS = {
  ProseMirror: () => import('../../src/examples/editors/prosemirror.ts'),
  TinyMCE: () => import('../../src/examples/editors/tinymce.ts'),
};

window.mountEditor = async (name, html) =>
  (await LOADERS[name]()).mountEditor(document.body.appendChild(document.createElement('div')), html);
