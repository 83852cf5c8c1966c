// The shipped checker, on the models in public/, without a build.
globalThis.ZHUBI_DEFAULT_ASSETS = new URL('../../public/', import.meta.url).href;

export const { createChecker } = await import('../../src/entries/node.ts');

export const formatPercentage = (count, total) => `${count} of ${total} (${((100 * count) / total).toFixed(1)}%)`;
