import { html, nothing, type TemplateResult } from 'lit';
import '../notice/notice.ts';
import '../popup/popup.ts';
import type { PopupState } from '../popup/popup.ts';
import type { NoticeController } from './notice-controller.ts';

export function renderCheck(noticeController: NoticeController, popup: PopupState | undefined): TemplateResult {
  const { notice, anchor, getTextRects, announcement, strings } = noticeController;
  // Only the slot may take part in the page's layout, so the template has no bare text.
  return html`<slot></slot>
    <div class="announcer" role="status" aria-live="polite" lang=${strings.lang}>${announcement}</div>
    ${
      notice
        ? html`<zhubi-notice
            exportparts="notice, indicator, message, button"
            .notice=${notice}
            .field=${anchor}
            .getTextRects=${getTextRects}
            .strings=${strings}
          ></zhubi-notice>`
        : nothing
    }${popup ? html`<zhubi-popup exportparts="popup, suggestion, button" .state=${popup} .strings=${strings}></zhubi-popup>` : nothing}`;
}
