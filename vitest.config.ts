import { defineConfig } from 'vitest/config';
import manifest from './package.json' with { type: 'json' };

const BROWSER_TESTS = ['test/{app,components,entries,extension}/*.test.ts', 'test/editors/browser/*.test.ts'];

export default defineConfig({
  define: {
    ZHUBI_VERSION: JSON.stringify(manifest.version),
    ZHUBI_DEFAULT_ASSETS: JSON.stringify(new URL('public/', import.meta.url).href),
  },
  test: {
    setupFiles: 'test/support/seed.ts',
    globalSetup: 'test/support/cache-directory.ts',
    // Inference is CPU-bound, and WebGPU on a software adapter is very slow.
    maxWorkers: 2,
    // A worker keeps its modules, its loaded models and its browsers between files.
    isolate: false,
    testTimeout: 120_000,
    hookTimeout: 300_000,
    expect: { poll: { timeout: 60_000 } },
    projects: [
      { extends: true, test: { name: 'node', include: ['test/**/*.test.ts'], exclude: BROWSER_TESTS } },
      {
        extends: true,
        test: {
          name: 'browser',
          include: BROWSER_TESTS,
          globalSetup: ['test/support/install-browsers.ts', 'test/support/libreoffice.ts'],
        },
      },
    ],
  },
});
