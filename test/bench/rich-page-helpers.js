// Shared by the pages of the rich-typing and rich-editors benchmarks.
const createParagraph = (textContent) => Object.assign(document.createElement('p'), { textContent }).outerHTML;

export const convertToHtml = (text) => text.split('\n').map(createParagraph).join('');

/** `check` is undefined while zhubi is not attached. */
export const waitForReady = (check) =>
  new Promise((resolve, reject) => {
    if (!check || check.status === 'ready') return resolve();
    check.addEventListener('zhubi-status', ({ detail }) => detail.status === 'ready' && resolve());
    check.addEventListener('zhubi-error', ({ detail }) => reject(detail.error));
  });

export const waitForPaint = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
