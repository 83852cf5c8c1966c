// dist/embed/zhubi.js: everything that a page can use, in one script.
export * from './browser.ts';
export * from './element.ts';
