import { readFileSync } from 'node:fs';
import { build } from 'vite';
import { respondWith } from './site.ts';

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
