// Decides how an element inside a rich editor contributes to the text.

/** Editors' own widgets, such as other users' cursors, and annotations. They do not interrupt a word. */
const OMITTED_SELECTOR = `script, style, template, rt, rp, wbr, .ProseMirror-widget, .ProseMirror-separator, .ql-ui,
  .ck-widget__type-around, .ck-fake-selection-container, [data-mce-bogus=all], [data-mce-type=bookmark], [data-slate-spacer]`;

const OPAQUE_SELECTOR = `code, pre, kbd, samp, var, img, svg, math, video, audio, canvas, iframe, object, embed, input, select,
  textarea, button, [spellcheck=false i], .mention, [data-mention], [data-type=mention], [data-lexical-mention]`;

/** Used only where there is no computed style, as in an element that is not slotted yet. */
const BLOCK_NAME = /^(?:p|div|h\d|[oud]l|li|d[dt]|blockquote|pre|hr|table|t[dhr]|caption|figure|figcaption|section)$/;

/** The attributes that affect the result of `classifyElement()`, directly or through styles. */
export const CLASSIFIED_ATTRIBUTES = ['class', 'style', 'hidden', 'lang', 'spellcheck', 'contenteditable'];

export const isChineseLanguage = (language: string): boolean => /^(?:zh|yue|cmn)\b/i.test(language);

export interface Classification {
  /** `opaque` content is not checked, and stands in its sentence as one foreign word. */
  content: 'prose' | 'opaque' | 'omitted';
  isBlock: boolean;
  /** Whether a newline in a text node is rendered as a line break. */
  preservesNewlines: boolean;
}

function classifyContent(element: Element, display: string): Classification['content'] {
  if (display === 'none' || element.matches(OMITTED_SELECTOR)) return 'omitted';
  const language = element.getAttribute('lang');
  return element.matches(OPAQUE_SELECTOR) || (language && !isChineseLanguage(language)) ? 'opaque' : 'prose';
}

export function classifyElement(element: Element): Classification {
  const { display, whiteSpace } = getComputedStyle(element);
  return {
    content: classifyContent(element, display),
    isBlock: display ? !/^(?:inline|contents|ruby|math)/.test(display) : BLOCK_NAME.test(element.localName),
    preservesNewlines: !/^(?:normal|nowrap)$/.test(whiteSpace),
  };
}
