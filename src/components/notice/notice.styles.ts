import { css } from 'lit';

export const noticeStyles = css`
  .panel {
    position: fixed;
    left: 0;
    top: 0;
  }
  :host([measuring]) .panel,
  .progress {
    pointer-events: none;
  }
  .indicator {
    --icon-color: var(--accent);
    display: flex;
    gap: 5px;
    align-items: center;
    min-height: 24px;
    padding: 0 8px 0 3px;
    border-radius: 12px;
    font-size: 12px;
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
    box-shadow: none;
  }
  button.indicator {
    cursor: pointer;
  }
  .warning,
  .offer {
    --icon-color: var(--muted);
  }
  .icon {
    width: 16px;
    height: 16px;
    border-radius: 50%;
    color: light-dark(#fff, #2b2825);
    background: var(--icon-color);
    font:
      bold 12px/16px system-ui,
      sans-serif;
    text-align: center;
  }
  :is(.error, .warning) .icon::before {
    content: '!';
  }
  .offer .icon::before {
    content: '↓';
  }
  .progress .icon {
    color: inherit;
    background: conic-gradient(var(--accent) calc(var(--ratio) * 1turn), var(--line) 0);
  }
  [data-size='icon'] {
    padding: 0 3px;
  }
  [data-size='bar'] {
    width: 48px;
    height: 3px;
    min-height: 0;
    padding: 0;
    border: 0;
    background: var(--icon-color);
    forced-color-adjust: none;
  }
  .progress[data-size='bar'] {
    background: linear-gradient(to right, var(--accent) calc(var(--ratio) * 100%), var(--line) 0);
  }
  [data-size='icon'] .label,
  [data-size='bar'] > * {
    display: none;
  }
  .message {
    display: flex;
    flex-wrap: wrap;
    gap: 0.3em 0.6em;
    justify-content: end;
    max-width: min(20em, 100vw - 16px);
    padding: 0.7em 0.8em 0.4em;
  }
  p {
    flex: 1 0 100%;
    margin: 0;
  }
  .primary {
    color: var(--accent);
  }
`;
