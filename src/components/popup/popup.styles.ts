import { css } from 'lit';

export const popupStyles = css`
  .panel {
    position: fixed;
    left: 0;
    top: 0;
    display: grid;
    min-width: min(18em, 90vw);
    padding: 5px;
  }
  .suggestion {
    display: flex;
    flex-wrap: wrap;
    column-gap: 0.7em;
    align-items: baseline;
    text-align: start;
  }
  .word {
    font-size: 1.3em;
    overflow-wrap: anywhere;
  }
  b {
    color: var(--accent);
  }
  del {
    margin-inline: 0.1em;
    color: var(--muted);
    text-decoration-color: var(--accent);
    text-decoration-thickness: 2px;
  }
  .pinyin,
  .reason,
  .explanation,
  .actions {
    color: var(--muted);
  }
  .reason {
    margin-inline-start: auto;
    padding-inline-start: 0.6em;
    font-size: 0.86em;
    white-space: nowrap;
  }
  .explanation {
    /* A row of its own, which does not widen the popup. */
    contain: inline-size;
    flex-basis: 100%;
    font-size: 0.86em;
  }
  .actions {
    display: flex;
    justify-content: space-between;
    margin-top: 4px;
    padding-top: 4px;
    border-top: 1px solid var(--line);
  }
`;
