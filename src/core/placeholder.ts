/** Stands for each UTF-16 unit of text that is not checked. The tokenizer reads a run of them as one foreign word. */
export const HIDDEN = '\uFFFC';
