import { cpSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, it } from 'vitest';
import { run } from '../support/command.ts';
import { createDirectory } from '../support/directories.ts';

it('has types for the tag in React, Vue and Svelte templates', async () => {
  const readText = '(event) => event.detail.suggestion.text';
  const project = createDirectory({
    'tsconfig.json': JSON.stringify({
      compilerOptions: {
        strict: true,
        skipLibCheck: true,
        noEmit: true,
        module: 'esnext',
        moduleResolution: 'bundler',
        target: 'es2022',
        jsx: 'preserve',
        jsxImportSource: 'react',
      },
      vueCompilerOptions: { strictTemplates: true, lib: 'vue' },
    }),
    'svelte.json': JSON.stringify({ extends: './tsconfig.json', files: ['App.svelte'], include: [] }),
    'react.tsx': `import 'zhubi/element';
        export const valid = <zhubi-check className="a" model="lite" onzhubi-fix={${readText}}><textarea /></zhubi-check>;
        export const invalid = <zhubi-check sensitivity="max" />;`,
    'App.vue': `<script setup lang="ts">import 'zhubi/element';</script><template>
        <zhubi-check class="a" model="lite" @zhubi-fix="${readText}" />
        <zhubi-check sensitivity="max" /></template>`,
    'App.svelte': `<script lang="ts">import 'zhubi/element';</script>
        <zhubi-check class="a" model="lite" onzhubi-fix={${readText}}></zhubi-check>
        <zhubi-check sensitivity="max"></zhubi-check>`,
  });
  // A copy, so that the declarations resolve the project's frameworks.
  for (const path of ['package.json', 'dist/types'])
    cpSync(path, join(project, 'node_modules/zhubi', path), { recursive: true });
  for (const name of ['@types', 'vue', 'svelte', 'lit'])
    symlinkSync(resolve('node_modules', name), join(project, 'node_modules', name), 'junction');
  const runChecker = async (path, ...args) =>
    (await run('node', [resolve('node_modules', path), ...args], { cwd: project })).stdout;
  const [vueOutput, svelteOutput] = await Promise.all([
    runChecker('vue-tsc/bin/vue-tsc.js'),
    runChecker('svelte-check/bin/svelte-check', '--output', 'machine', '--tsconfig', 'svelte.json'),
  ]);
  // Only the third line of each file is invalid.
  const errors = (vueOutput + svelteOutput).split('\n').filter((line) => /error TS| ERROR /.test(line));
  expect(errors).toEqual(
    [/App.vue\(3,.*"max"/, /react.tsx\(3,.*"max"/, /App.svelte" 3:.*max/].map((pattern) =>
      expect.stringMatching(pattern),
    ),
  );
});
