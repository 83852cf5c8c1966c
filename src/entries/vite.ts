// `zhubi/vite`: serves the asset directory in development, and copies it into the build.
import { cp } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import type { Plugin } from 'vite';

export interface PluginOptions {
  /** The path of the asset directory under Vite's `base` and output directory. The default is `zhubi`. */
  directory?: string;
}

/** Stands for the assets' URL under a relative `base`, where it depends on the chunk's own path. */
const PLACEHOLDER = '__ZHUBI_RELATIVE_ASSETS__';
const QUOTED_PLACEHOLDER = new RegExp(`(["'\`])${PLACEHOLDER}\\1`, 'g');

/** Makes zhubi's assets available under any `base`, and makes that URL the default of the `assets` option. */
export default function zhubi({ directory = 'zhubi' }: PluginOptions = {}): Plugin {
  const sourceDirectory = fileURLToPath(ZHUBI_DEFAULT_ASSETS);
  const assetsPath = posix.join('.', directory, '/');
  /** The development server ignores the origin of `base`, and takes a relative one as the root. */
  const getServedPath = (base: string): string => posix.join(new URL(base, 'file:///').pathname, assetsPath);
  const getBuiltUrl = (base: string): string =>
    base === '' || base.startsWith('.') ? PLACEHOLDER : base.replace(/\/?$/, '/') + assetsPath;

  return {
    name: 'zhubi',
    config: {
      // Another plugin may set `base`.
      order: 'post',
      handler: ({ base = '/' }, { command }) => ({
        define: { __ZHUBI_ASSETS__: JSON.stringify(command === 'serve' ? getServedPath(base) : getBuiltUrl(base)) },
      }),
    },
    configureServer({ config, middlewares }): void {
      const serveFiles = sirv(sourceDirectory, { dev: true, etag: true });
      middlewares.use(getServedPath(config.base), (request, response) => {
        // A worker needs the page's cross-origin isolation headers.
        for (const [name, value] of Object.entries(config.server.headers ?? {})) response.setHeader(name, value!);
        serveFiles(request, response);
      });
    },
    renderChunk(code, { fileName }) {
      if (!code.includes(PLACEHOLDER)) return null;
      const path = `./${posix.relative(posix.dirname(fileName), assetsPath)}/`;
      // `String()` prevents a later bundler from resolving the path as an import.
      const url = `new URL(String(${JSON.stringify(path)}), import.meta.url).href`;
      return { code: code.replace(QUOTED_PLACEHOLDER, () => url), map: null };
    },
    async writeBundle({ dir }): Promise<void> {
      if (dir && this.environment.config.consumer === 'client')
        await cp(sourceDirectory, join(dir, assetsPath), { recursive: true });
    },
  };
}
