/** Centers the caret's line if it is out of view. Browsers do not scroll to a selection that a script sets. */
export function scrollToCaret(textarea: HTMLTextAreaElement): void {
  const { scrollTop, scrollHeight, clientHeight, clientWidth, selectionEnd } = textarea;
  if (scrollHeight <= clientHeight) return;

  // The height of the text before the caret, in a hidden textarea that wraps at the same width.
  const { font, lineHeight, paddingTop, paddingLeft, paddingRight } = getComputedStyle(textarea);
  const probe = Object.assign(document.createElement('textarea'), { value: textarea.value.slice(0, selectionEnd) });
  probe.style.cssText = `position: fixed; visibility: hidden; overflow: hidden; box-sizing: border-box; border: 0;
    width: ${clientWidth}px; height: 0; padding: ${paddingTop} ${paddingRight} 0 ${paddingLeft}; font: ${font}`;
  document.body.append(probe);
  const lineBottom = probe.scrollHeight;
  probe.remove();

  const isVisible = lineBottom - parseFloat(lineHeight) >= scrollTop && lineBottom <= scrollTop + clientHeight;
  if (!isVisible) textarea.scrollTop = lineBottom - clientHeight / 2;
}
