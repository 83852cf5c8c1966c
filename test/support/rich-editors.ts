// One page for each browser, in which tests mount the editors of the examples page.
import { readFileSync } from 'node:fs';
import { build } from 'vite';
import { useBrowser, useSharedPage } from './browser.ts';
import { respondWith, respondWithHtml, serveForTest } from './site.ts';
import { formatFinding } from './texts.ts';

const STYLE = `
  :root { --zhubi-underline-color: #0f0 }
  .editor > :is(textarea, [contenteditable], .cm-editor), .ql-editor, .ck-editor__editable, .w-e-scroll {
    box-sizing: border-box; width: 100%; height: 200px !important; overflow: auto; padding: 8px; font: 16px/1.8 sans-serif;
  }
  a { color: inherit; text-decoration: none }`;

/** Bundles `input` with the sources of zhubi, and returns the routes that serve it beside the asset directory. */
export async function buildRoutes(input) {
  // The page's script must have the ID of the built worker.
  const [buildId] = readFileSync('dist/embed/worker.js', 'utf8').match(/\d+\.\d+\.\d+\+[0-9a-f]{8}/);
  const { output } = await build({
    configFile: false,
    publicDir: false,
    logLevel: 'error',
    define: { ZHUBI_DEFAULT_ASSETS: '"/"', ZHUBI_BUILD_ID: JSON.stringify(buildId) },
    build: { write: false, minify: false, rolldownOptions: { input, output: { entryFileNames: 'page.js' } } },
  });
  const createRoute = ({ fileName, code, source }) =>
    respondWith(`text/${fileName.endsWith('.css') ? 'css' : 'javascript'}; charset=utf-8`, code ?? source);
  return Object.fromEntries(output.map((file) => [`/${file.fileName}`, createRoute(file)]));
}

let routes;

/** Returns a function that resolves with the page of test/editors/browser/page.js. */
export function useEditorsPage(browser) {
  const openPage = useBrowser(browser);
  return useSharedPage(async (pageOptions) => {
    routes ??= await buildRoutes('test/editors/browser/page.js');
    const html = `<html lang="zh-CN"><style>${STYLE}</style><main></main><script type="module" src="/page.js"></script>`;
    const site = await serveForTest(
      'dist/embed',
      { routes: { ...routes, '/': respondWithHtml(html) } },
      pageOptions.addCleanup,
    );
    const page = await openPage(site.url, pageOptions);
    await page.evaluate(async () => void (await window.modelLoaded));
    return page;
  });
}

export const getContent = (page) => page.evaluate(() => window.getContent());
export const getUnderlines = (page) => page.evaluate(() => window.getUnderlines());
export const getUnderlinedTexts = async (page) => (await getUnderlines(page)).map(({ text }) => text);
export const waitForFindings = async (page) => (await page.evaluate(() => window.waitForFindings())).map(formatFinding);

/** Mounts the editor `name`, and returns its final findings. */
export async function mountEditor(page, name, html, options) {
  await page.evaluate((...args) => window.mountEditor(...args), name, html, { model: 'lite', ...options });
  return waitForFindings(page);
}
