import { css } from 'lit';

/** Styles shared by the popup and the notice. */
export const panelStyles = css`
  :host {
    display: contents;
  }
  .panel {
    all: initial;
    --muted: var(--zhubi-muted-color, light-dark(#665f57, #b8b0a5));
    --accent: var(--zhubi-accent-color, light-dark(#b92e1f, #ff9585));
    --line: color-mix(in srgb, currentColor 18%, transparent);
    box-sizing: border-box;
    width: max-content;
    max-width: min(26em, 100vw - 16px);
    color-scheme: var(--zhubi-color-scheme, light dark);
    color: var(--zhubi-color, light-dark(#24201c, #f1ece4));
    background: var(--zhubi-background, light-dark(#fff, #2b2825));
    font: var(--zhubi-font, 14px/1.45 system-ui, sans-serif);
    border: 1px solid var(--line);
    border-radius: var(--zhubi-radius, 10px);
    box-shadow: 0 4px 18px rgb(0 0 0 / 0.16);
  }
  button {
    padding: 0.3em 0.6em;
    min-height: 24px;
    border: 0;
    border-radius: 6px;
    color: inherit;
    background: none;
    font: inherit;
    cursor: pointer;
  }
  button:not(.panel):hover {
    background: color-mix(in srgb, currentColor 9%, transparent);
  }
  button:focus-visible {
    outline: 2px solid var(--accent);
    outline-offset: -2px;
  }
  @media (pointer: coarse) {
    button {
      min-height: 44px;
    }
  }
`;
