/* eslint-disable @typescript-eslint/no-deprecated -- only execCommand preserves the undo history */

/** In Chromium, `insertText` fires an event per line and takes seconds for 1,000 lines; `insertHTML` is one edit. */
function insertEscaped({ ownerDocument }: HTMLElement, text: string): boolean {
  const escaped = Object.assign(ownerDocument.createElement('div'), { textContent: text }).innerHTML;
  try {
    return ownerDocument.execCommand('insertHTML', false, escaped);
  } catch {
    return false; // The page requires Trusted Types.
  }
}

/** Inserts `text` in place of the selection of the focused field. */
export function insertText(field: HTMLElement, text: string): boolean {
  // The HTML parser would drop a NUL, and only browsers with value ranges are known to preserve all other characters.
  const mayEscape = 'createValueRange' in field && text.includes('\n') && !text.includes('\0');
  return (mayEscape && insertEscaped(field, text)) || field.ownerDocument.execCommand('insertText', false, text);
}
