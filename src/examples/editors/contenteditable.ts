export const mountEditor = (container: HTMLElement, innerHTML: string): HTMLElement =>
  container.appendChild(Object.assign(document.createElement('div'), { contentEditable: 'true', innerHTML }));
