// One build for each mode: `embed`, `package`, `node`, the default, which is the editor, its `service-worker`,
// `examples`, and `extension` with its two content scripts.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { posix, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { defaultClientConditions, defineConfig, mergeConfig, type Plugin, type UserConfig } from 'vite';
import manifest from './package.json' with { type: 'json' };
import type { OfflineFiles } from './src/app/offline/files.ts';
import type { FileEntry, Manifest } from './src/assets/manifest.ts';
import { RUNTIME_NAMES } from './src/core/runtime-files.ts';
import { createManifestFiles } from './src/extension/manifest.ts';
import { computeBuildId } from './src/worker/build-id.ts';

const createEmitPlugin = (files: Record<string, Buffer | string>): Plugin => ({
  name: 'emit-files',
  generateBundle() {
    for (const [fileName, source] of Object.entries(files)) this.emitFile({ type: 'asset', fileName, source });
  },
});

const computeHash = (contents: Buffer, encoding: 'hex' | 'base64'): string =>
  createHash('sha256').update(contents).digest(encoding);
const createFileEntry = (path: string, contents: Buffer): FileEntry => ({
  path,
  bytes: contents.length,
  sha256: computeHash(contents, 'hex'),
});
const getBinaryPath = (name: string): string => `runtime/${name}.wasm.bin`;

/** `path` is relative to the built script. `String()` prevents bundlers from resolving it as an import. */
const defineRelativeAssets = (path: string): Record<string, string> => ({
  ZHUBI_DEFAULT_ASSETS: `new URL(String('${path}'), import.meta.url).href`,
});

function createEmbedConfig(): UserConfig {
  const runtime: Record<string, Buffer> = {};
  const binaries: Record<string, FileEntry> = {};
  for (const [backend, name] of Object.entries(RUNTIME_NAMES)) {
    const source = `node_modules/onnxruntime-web/dist/${name}`;
    runtime[`runtime/${name}.mjs`] = readFileSync(`${source}.mjs`);
    runtime[getBinaryPath(name)] = gzipSync(readFileSync(`${source}.wasm`));
    binaries[backend] = createFileEntry(getBinaryPath(name), runtime[getBinaryPath(name)]);
  }
  return {
    define: { ...defineRelativeAssets('./'), ZHUBI_RUNTIME_BINARIES: binaries },
    plugins: [createEmitPlugin({ ...runtime, 'MODEL-CARD.md': readFileSync('docs/model-card.md') })],
    // Without this condition the .wasm files are inlined as base64.
    resolve: { conditions: ['onnxruntime-web-use-extern-wasm', ...defaultClientConditions] },
    build: {
      outDir: 'dist/embed',
      lib: { entry: { zhubi: 'src/entries/embed.ts', worker: 'src/entries/worker.ts' }, formats: ['es'] },
      license: { fileName: 'LICENSES.md' },
      rolldownOptions: { output: { minify: true, chunkFileNames: 'chunks/[name]-[hash].js' } },
    },
  };
}

const createPackageConfig = (): UserConfig => ({
  // `zhubi/vite` defines the global.
  define: { ZHUBI_DEFAULT_ASSETS: `typeof __ZHUBI_ASSETS__ === 'string' ? __ZHUBI_ASSETS__ : '/zhubi/'` },
  publicDir: false,
  build: {
    outDir: 'dist/browser',
    minify: false,
    lib: {
      entry: {
        index: 'src/entries/browser.ts',
        element: 'src/entries/element.ts',
        codemirror: 'src/entries/codemirror.ts',
      },
      formats: ['es'],
    },
    rolldownOptions: { external: ['lit', '@floating-ui/dom', /^@codemirror\//] },
  },
});

const createNodeConfig = (): UserConfig => ({
  define: defineRelativeAssets('../embed/'),
  publicDir: false,
  build: {
    outDir: 'dist/node',
    ssr: true,
    rolldownOptions: {
      input: { index: 'src/entries/node.ts', cli: 'src/cli/main.ts', vite: 'src/entries/vite.ts' },
      output: { chunkFileNames: '[name]-[hash].js' },
    },
  },
});

const createEditorConfig = (): UserConfig => ({
  base: './',
  define: { ZHUBI_DEFAULT_ASSETS: JSON.stringify('./') },
  publicDir: 'dist/embed',
  plugins: [
    createEmitPlugin(
      Object.fromEntries(readdirSync('src/app/static').map((name) => [name, readFileSync(`src/app/static/${name}`)])),
    ),
  ],
  // A missing file must be a 404, not the editor's page.
  appType: 'mpa',
  build: {
    outDir: 'dist/app',
    license: { fileName: 'assets/LICENSES.md' },
    rolldownOptions: { input: ['index.html', 'benchmark.html'] },
  },
  // Isolation lets WASM use several cores.
  server: { headers: { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' } },
});

/** Beside the editor, whose asset directory it uses. The third-party editors go to `examples/`. */
const createExamplesConfig = (): UserConfig => ({
  base: './',
  define: { ZHUBI_DEFAULT_ASSETS: JSON.stringify('./') },
  publicDir: false,
  build: {
    outDir: 'dist/app',
    emptyOutDir: false,
    assetsDir: 'examples',
    license: { fileName: 'examples/LICENSES.md' },
    chunkSizeWarningLimit: 2000,
    rolldownOptions: { input: 'examples.html' },
  },
});

const createExtensionConfig = (): UserConfig => ({
  root: 'src/extension',
  define: { ZHUBI_DEFAULT_ASSETS: JSON.stringify('/') },
  publicDir: resolve('dist/embed'),
  plugins: [
    createEmitPlugin({ ...createManifestFiles(manifest.version), 'icon.png': readFileSync('src/app/static/icon.png') }),
  ],
  build: {
    outDir: resolve('dist/extension'),
    emptyOutDir: true,
    modulePreload: false,
    rolldownOptions: {
      input: ['popup.html', 'offscreen.html', 'background.ts'].map((name) => resolve('src/extension', name)),
      output: { entryFileNames: '[name].js' },
    },
  },
});

/** Adapts the components to the extension, which shares each page with the site's own copies of zhubi and Lit. */
const contentScriptPlugin: Plugin = {
  name: 'content-script',
  enforce: 'pre',
  resolveId: (source, importer) =>
    source.endsWith('/worker/client.ts') && importer?.includes('/src/components/')
      ? resolve('src/extension/remote-checker.ts')
      : null,
  // A page can define a tag only once, and by default create a Trusted Types policy only once.
  renderChunk: (code) =>
    code
      .replace(/\bzhubi-(?=(?:check|popup|notice)\b)/g, 'zhubi-extension-')
      .replace(/(createPolicy\(.)lit-html/, '$1zhubi-extension'),
};

/** A content script cannot be a module, so each is one bundle. */
const createContentScriptConfig = (name: string): UserConfig => ({
  define: { ZHUBI_DEFAULT_ASSETS: JSON.stringify('/') },
  publicDir: false,
  plugins: [contentScriptPlugin],
  build: {
    outDir: 'dist/extension',
    emptyOutDir: false,
    rolldownOptions: { input: `src/extension/${name}.ts`, output: { format: 'iife', entryFileNames: '[name].js' } },
  },
});

function listOfflineFiles(): OfflineFiles {
  const readBuiltFile = (path: string): Buffer => readFileSync(`dist/app/${path}`);
  const shell = readdirSync('dist/app', { recursive: true, encoding: 'utf8' })
    .map((path) => path.replaceAll('\\', '/'))
    .filter((url) => /\.(?:html|m?js|css|json|svg|png)$/.test(url) && !['zhubi.js', 'service-worker.js'].includes(url))
    .filter((url) => !/^examples[./]/.test(url))
    // Some hosts add their own snippets to pages.
    .map((url) => ({
      url,
      revision: computeHash(readBuiltFile(url), 'hex'),
      integrity: url.endsWith('.html') ? undefined : `sha256-${computeHash(readBuiltFile(url), 'base64')}`,
    }));
  const listModelFiles = (model: string): FileEntry[] =>
    Object.values((JSON.parse(readBuiltFile(`models/${model}/manifest.json`).toString()) as Manifest).files).map(
      (file) => ({
        ...file!,
        path: posix.join('models', model, file!.path),
      }),
    );
  const [wasm, webgpu] = [RUNTIME_NAMES.wasm, RUNTIME_NAMES.webgpu].map((name) =>
    createFileEntry(getBinaryPath(name), readBuiltFile(getBinaryPath(name))),
  );
  const models = { lite: listModelFiles('lite'), standard: listModelFiles('standard') };
  return { shell, models, runtimes: { wasm, webgpu } };
}

const createServiceWorkerConfig = (): UserConfig => ({
  define: { ZHUBI_OFFLINE_FILES: listOfflineFiles() },
  publicDir: false,
  build: {
    outDir: 'dist/app',
    emptyOutDir: false,
    rolldownOptions: {
      input: 'src/app/offline/service-worker.ts',
      output: { format: 'iife', entryFileNames: '[name].js' },
    },
  },
});

const CONFIG_FACTORIES: Record<string, () => UserConfig> = {
  embed: createEmbedConfig,
  package: createPackageConfig,
  node: createNodeConfig,
  'service-worker': createServiceWorkerConfig,
  examples: createExamplesConfig,
  extension: createExtensionConfig,
  'extension-page': () => createContentScriptConfig('page'),
  'extension-relay': () => createContentScriptConfig('relay'),
};

export default defineConfig(({ mode }) =>
  mergeConfig(
    {
      define: {
        ZHUBI_VERSION: JSON.stringify(manifest.version),
        ZHUBI_BUILD_ID: JSON.stringify(computeBuildId(manifest.version, 'src')),
      },
      build: { target: mode === 'node' ? 'node26' : 'baseline-widely-available', reportCompressedSize: false },
    },
    (CONFIG_FACTORIES[mode] ?? createEditorConfig)(),
  ),
);
