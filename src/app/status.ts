// The footer's character count and model status.
import { onLanguageChange, strings } from './language/language.ts';
import { check, field, getElement } from './page.ts';

let downloadProgress = '';

function getStatusText(): string {
  const { status, info } = check;
  if (status === 'error') return strings.status.failed;
  if (status === 'loading' || !info) return `${strings.status.loading} ${downloadProgress}`;
  const model =
    (info.encoderFailure ? strings.status.lowMemory : '') + (info.model === 'lite' ? strings.status.liteModel : '');
  return model + strings.status.device(info.backend === 'webgpu' ? 'GPU' : 'CPU');
}

/** Counts code points other than whitespace. It runs on every keystroke, so it allocates nothing. */
function countCharacters(text: string): number {
  let count = 0;
  for (let i = 0; i < text.length; i++) {
    const codeUnit = text.charCodeAt(i);
    if (codeUnit > 0x20 && codeUnit !== 0x3000 && (codeUnit & 0xfc00) !== 0xdc00) count++;
  }
  return count;
}

function renderStatus(): void {
  getElement('count').textContent = strings.status.characterCount(countCharacters(field.value));
  getElement('status').textContent = getStatusText();
}

export function registerStatusBar(): void {
  check.addEventListener('zhubi-progress', ({ detail: { loaded, total } }) => {
    downloadProgress = `${Math.floor(loaded / 1e6)} / ${Math.ceil(total / 1e6)} MB`;
  });
  for (const type of ['input', 'zhubi-status', 'zhubi-progress']) check.addEventListener(type, renderStatus);
  onLanguageChange(renderStatus);
  renderStatus();
}
