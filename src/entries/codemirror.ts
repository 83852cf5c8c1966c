// `zhubi/codemirror`: the extension for CodeMirror 6.
import type { Extension } from '@codemirror/state';
import { EditorView, ViewPlugin } from '@codemirror/view';
import { attach, validateOptions, type ElementOptions } from '../components/attach.ts';
import type { ZhubiCheck } from '../components/check/check.ts';
import { CodeMirrorAdapter } from '../editors/codemirror/adapter.ts';

class SpellcheckPlugin {
  readonly element: ZhubiCheck;
  adapter?: CodeMirrorAdapter;

  constructor(view: EditorView, options: ElementOptions) {
    const createAdapter = (): CodeMirrorAdapter => {
      // In a slot, CodeMirror takes the slot's shadow root for its own, and then sees neither its focus nor its styles.
      if ((view.root as Partial<ShadowRoot>).host?.localName === 'zhubi-check')
        view.setRoot(view.dom.getRootNode() as Document | ShadowRoot);
      return (this.adapter = new CodeMirrorAdapter(view));
    };
    this.element = attach(view.scrollDOM, { ...options, createAdapter });
  }

  destroy(): void {
    this.element.remove();
  }
}

const plugin = ViewPlugin.define((view, options: ElementOptions) => new SpellcheckPlugin(view, options));
// A plugin's own update() runs before the DOM is updated, and may not dispatch.
const updateListener = EditorView.updateListener.of((update) =>
  update.view.plugin(plugin)?.adapter?.handleUpdate(update),
);

/** Checks the editor's whole document. `options` are those of `attach()`. */
export function spellcheck(options: ElementOptions = {}): Extension {
  validateOptions(options);
  return [plugin.of(options), updateListener];
}

/** The `<zhubi-check>` that has the findings, the status and the options, if `view` has the extension. */
export const getCheckElement = (view: EditorView): ZhubiCheck | undefined => view.plugin(plugin)?.element;
