// The content script in the page's own world: custom elements and the editors' instances exist only there.
import { PageAttachment } from '../components/page-attachment.ts';
import { getEditableRoot, isFrame } from '../editors/discovery.ts';
import { getOwner } from '../editors/ownership.ts';
import { isTextField } from '../editors/text-field/text-field.ts';
import { listenToOtherWorld, sendToOtherWorld } from './protocol.ts';

const HAN = /\p{sc=Han}/u;
const fieldsWithChinese = new WeakSet<Element>();
let attachment: PageAttachment | undefined;

/** A page gets no element of zhubi's until one of its fields holds Chinese. */
function shouldCheck(field: HTMLElement): boolean {
  // The site calls attachAll() itself. The body of a frame is checked from the parent, where the editor's script is.
  if (getOwner(document) || (field === document.body && frameElement)) return false;
  // Input events in a frame do not reach this document.
  if (isFrame(field) || fieldsWithChinese.has(field)) return true;
  if (HAN.test(isTextField(field) ? field.value : (getEditableRoot(field)?.textContent ?? '')))
    fieldsWithChinese.add(field);
  return fieldsWithChinese.has(field);
}

listenToOtherWorld('state', ({ isEnabled }) => {
  if (isEnabled && attachment?.isConnected) attachment.elements.forEach((element) => element.retry());
  else if (isEnabled) attachment = new PageAttachment({}, shouldCheck);
  else attachment?.remove();
});
// A rich editor may cancel `beforeinput` or `paste`, so that no `input` follows.
for (const type of ['input', 'beforeinput', 'paste', 'compositionend', 'drop']) {
  addEventListener(
    type,
    (event) => event.composedPath().some((node) => fieldsWithChinese.has(node as Element)) || attachment?.requestScan(),
    true,
  );
}
sendToOtherWorld('get-state', null);
