import { css } from 'lit';

export const checkStyles = css`
  /* No box of its own, so the field lays out as if it had no wrapper. */
  :host {
    display: contents;
  }
  :host([hidden]) {
    display: none;
  }
  .announcer {
    position: fixed;
    left: 0;
    top: 0;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
    white-space: nowrap;
    user-select: none;
  }
`;
