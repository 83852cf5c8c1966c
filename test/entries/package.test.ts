// The package as users get it: packed, and installed outside the checkout.
import { cpSync, existsSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { build, createServer } from 'vite';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import webpack from 'webpack';
import manifest from '../../package.json' with { type: 'json' };
import { useBrowser } from '../support/browser.ts';
import { run } from '../support/command.ts';
import { readExample } from '../support/docs.ts';
import { createDirectory, createTemporaryDirectory, removeDirectory, writeFiles } from '../support/directories.ts';
import { respondWithHtml, serveForTest } from '../support/site.ts';
import { CORRECT_SENTENCE, MISSPELT_SENTENCE } from '../support/texts.ts';
import { getFindings, insertText } from '../support/user.ts';

const openPage = useBrowser();
const app = createTemporaryDirectory();
const APP_FILES = {
  'package.json': '{ "type": "module", "private": true }',
  'node.js': readExample('api.md', 'createChecker'),
  // The model is not the subject here, and `lite` loads faster.
  'main.js': readExample('embedding.md', 'With a bundler').replace(/\);\n$/, `, { model: 'lite' });`),
  'index.html':
    '<!doctype html><meta charset="utf-8"><textarea></textarea><script type="module" src="/main.js"></script>',
  'vite.config.js': readExample('embedding.md', 'Vite'),
  'extension.js': readExample('rich-editors.md', 'CodeMirror'),
  'nested/extension.html':
    '<!doctype html><meta charset="utf-8"><body><script type="module" src="/extension.js"></script>',
  'codemirror.js': readExample('embedding.md', 'Your own interface').replace(
    'createChecker()',
    `createChecker({ model: 'lite' })`,
  ),
  'codemirror.html': '<!doctype html><meta charset="utf-8"><body><script type="module" src="/codemirror.js"></script>',
};

async function runSuccessfully(cwd, program, ...args) {
  const { code, stdout, stderr } = await run(program, args, { cwd });
  expect(code, stdout + stderr).toBe(0);
  return stdout;
}
const install = (cwd, ...packages) =>
  runSuccessfully(cwd, 'npm', 'install', '--prefer-offline', '--no-audit', ...packages);

/** Copies the files that git does not ignore. */
async function copyCheckout(directory) {
  const files = (
    await runSuccessfully('.', 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard')
  ).split('\0');
  for (const file of files.filter((name) => name && existsSync(name))) cpSync(file, join(directory, file));
  return directory;
}

async function expectWorking(url) {
  const page = await openPage(url);
  await insertText(page, MISSPELT_SENTENCE);
  expect(await getFindings(page)).toEqual(['1:己→已']);
}

describe('from npm pack', () => {
  beforeAll(async () => {
    writeFiles(app, APP_FILES);
    // `prepare` would rebuild dist/ under the other tests. The git URL test runs it, in a clean clone.
    await runSuccessfully('.', 'npm', 'pack', '--ignore-scripts', '--pack-destination', app);
    const editor = ['codemirror', '@codemirror/lint'].map((name) => `${name}@${manifest.devDependencies[name]}`);
    await install(app, join(app, `zhubi-${manifest.version}.tgz`), ...editor);
    symlinkSync(resolve('node_modules/vite'), join(app, 'node_modules/vite'), 'junction');
    await runSuccessfully(app, 'npx', '--no', 'zhubi', 'assets', 'public/zhubi');
  }, 600_000);
  afterAll(() => removeDirectory(app));

  it('works in Node', async () => {
    expect(await runSuccessfully(app, 'node', 'node.js')).toBe('1 己 已\n');
  });

  it('can be imported on a server', async () => {
    const source = `const { attach } = await import('zhubi/element'); console.log(typeof attach, typeof document)`;
    expect(await runSuccessfully(app, 'node', '--input-type=module', '-e', source)).toBe('function undefined\n');
  });

  it('works in Vite’s dev server under a base, with the plugin', async () => {
    const server = await (
      await createServer({
        root: app,
        base: '/admin/',
        publicDir: false,
        logLevel: 'error',
        server: { port: 0, host: '127.0.0.1' },
      })
    ).listen();
    onTestFinished(() => server.close());
    await expectWorking(server.resolvedUrls.local[0]);
  });

  it('works in a Vite build, also as CodeMirror’s linter', async () => {
    const input = ['index.html', 'codemirror.html'].map((page) => join(app, page));
    await build({ root: app, configFile: false, logLevel: 'error', build: { rolldownOptions: { input } } });
    const site = await serveForTest(join(app, 'dist'));
    await expectWorking(site.url);

    const page = await openPage(`${site.url}codemirror.html`);
    await page.type('.cm-content', MISSPELT_SENTENCE);
    await page.waitForFunction(() => document.querySelector('.cm-lintRange')?.textContent === '己');
    await page.hover('.cm-lintRange');
    await page.locator('.cm-diagnosticAction').click();
    expect(await page.$eval('.cm-content', ({ textContent }) => textContent)).toBe(CORRECT_SENTENCE);
  });

  it.each([
    ['/admin/', '/admin/'],
    ['./', '/any/path/'],
  ])('works in a Vite build with the plugin and the base %s, also as CodeMirror’s extension', async (base, path) => {
    const options = { outDir: createDirectory(), rolldownOptions: { input: join(app, 'nested/extension.html') } };
    await build({ root: app, base, publicDir: false, logLevel: 'error', build: options });
    const page = await openPage(`${(await serveForTest(options.outDir, { base: path })).url}nested/extension.html`);
    await page.type('.cm-content', MISSPELT_SENTENCE);
    expect(await getFindings(page)).toEqual(['1:己→已']);
  });

  it('works in a webpack build', async () => {
    const config = {
      mode: 'production',
      context: app,
      entry: './main.js',
      output: { path: join(app, 'public') },
      optimization: { minimize: false },
      // The size hints assume a minimized bundle.
      performance: false,
    };
    const stats = await new Promise((resolveStats, reject) =>
      webpack(config, (error, result) => (error ? reject(error) : resolveStats(result))),
    );
    expect([...stats.compilation.errors, ...stats.compilation.warnings]).toEqual([]);
    const site = await serveForTest(join(app, 'public'), {
      routes: { '/': respondWithHtml('<textarea></textarea><script src="main.js"></script>') },
    });
    await expectWorking(site.url);
  });

  it('has types for the checker, the element and its events', async () => {
    writeFiles(app, {
      'typed.ts': `
        import { createChecker, type Finding } from 'zhubi';
        import { attach, attachAll, type EditorAdapter } from 'zhubi/element';
        import { spellcheck } from 'zhubi/codemirror';
        declare const adapter: EditorAdapter;
        attach(document.body, { createAdapter: () => adapter, format: 'markdown' });
        attachAll({ model: 'lite' }).elements[0].fields;
        spellcheck({ rules: ['punctuation'] });
        const findings: Finding[] = await (await createChecker()).check('');
        attach(document.createElement('textarea')).addEventListener('zhubi-fix', ({ detail }) => detail.suggestion.text.length);
        document.querySelector('zhubi-check')?.fixAll(findings);
        // @ts-expect-error -- no such sensitivity
        await createChecker({ sensitivity: 'max' });
      `,
    });
    await runSuccessfully(
      app,
      'node',
      resolve('node_modules/typescript/bin/tsc'),
      '--noEmit',
      '--strict',
      '--module',
      'nodenext',
      '--target',
      'es2022',
      'typed.ts',
    );
  });

  it('has a custom-elements manifest', () => {
    const path = join(app, 'node_modules/zhubi', manifest.customElements);
    const [element] = JSON.parse(readFileSync(path, 'utf8')).modules[0].declarations;
    const getNames = (list) => element[list].map(({ name }) => name);
    expect(element.tagName).toBe('zhubi-check');
    expect([getNames('attributes'), getNames('events'), getNames('cssParts')]).toEqual(
      ['sensitivity', 'zhubi-status', 'popup'].map((name) => expect.arrayContaining([name])),
    );
    expect(existsSync(join(dirname(path), 'app'))).toBe(false);
  });
});

it('works from a git URL', { timeout: 600_000 }, async () => {
  const source = await copyCheckout(createDirectory());
  await runSuccessfully(source, 'git', 'init');
  // The model files, which are most of the bytes, are compressed already and have no useful deltas.
  await runSuccessfully(source, 'git', 'config', 'core.compression', '0');
  await runSuccessfully(source, 'git', 'config', 'core.bigFileThreshold', '1m');
  await runSuccessfully(source, 'git', 'add', '.');
  await runSuccessfully(
    source,
    'git',
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@example.com',
    'commit',
    '--no-gpg-sign',
    '-m',
    'Test',
  );
  const user = createDirectory(APP_FILES);
  await install(user, `git+file://${source}`);
  expect(await runSuccessfully(user, 'node', 'node.js')).toBe('1 己 已\n');
});
