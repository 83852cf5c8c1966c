import { chmodSync, chownSync, linkSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { parseJsonLines, run, runShell, UNPRIVILEGED_ENV, runZhubi } from '../support/command.ts';
import { ENCODERS } from '../support/files.ts';
import { createDirectory } from '../support/directories.ts';
import { ARTICLE, CORRECT_SENTENCE, MISSPELT_SENTENCE } from '../support/texts.ts';

// Dictionary rules have probability 1 with any model. These lengthen, shorten and transpose.
const RULES = '停机维→停机维护\n的的→的\n受享→享受\n葛城→葛市\n';
const SOURCE = '系统停机维。\r\n这是我的的书。\r\n他受享生活。';
const FIXED = '系统停机维护。\r\n这是我的书。\r\n他享受生活。';
const OPTIONS = '--model lite --sensitivity low --dictionary .rules';

const createProject = (files) => createDirectory({ '.rules': RULES, ...files });
const runCheck = (args, options) => runZhubi(['check', ...OPTIONS.split(' '), ...args], options);
const readText = (...path) => readFileSync(join(...path), 'utf8');

describe('--fix', () => {
  it('applies suggestions of another length, and reports their original positions', async () => {
    const cwd = createProject({ 'a.txt': SOURCE });
    const { code, stdout } = await runCheck(['--fix', 'a.txt'], { cwd });
    expect([code, readText(cwd, 'a.txt')]).toEqual([1, FIXED]);
    expect(stdout).toContain('a.txt:2:4: 的的 → 的 (fixed)    这是我[的的]书。\n');
  });

  it('writes standard input to standard output', async () => {
    expect((await runCheck(['--fix'], { cwd: createProject(), input: SOURCE })).stdout).toBe(FIXED);
  });

  it('reports a finding below --min-probability as not fixed', async () => {
    // A misspelt dictionary word has the fixed probability 0.8.
    const options = { cwd: createProject({ '.rules': '张晓萌\n的的→的' }), input: '请张小萌来一下。我的的书。' };
    const { code, stdout, stderr } = await runCheck(['--fix', '--json', '--min-probability', '1'], options);
    expect([code, stdout]).toEqual([1, '请张小萌来一下。我的书。']);
    expect(parseJsonLines(stderr)).toMatchObject([
      { fixed: false, fixStatus: 'uncertain' },
      { fixed: true, fixStatus: 'fixed', replacement: '的' },
    ]);
    expect((await runCheck(['--fix'], options)).stderr).toMatch(/not fixed: uncertain[^]*--interactive/);
    expect((await runCheck(['--fix', '--min-probability', '0'], options)).stdout).toBe('请张晓萌来一下。我的书。');
  });

  it('removes the variation selector of a replaced character only', async () => {
    const options = { cwd: createProject(), input: '葛城\u{E0100}。停机维\uFE00。' };
    expect((await runCheck(['--fix'], options)).stdout).toBe('葛市。停机维\uFE00护。');
  });

  it('leaves the code in a list item’s fence, and fixes the prose after it', async () => {
    const code = '- ```sh\n  echo 我的的书\n  ```\n';
    expect((await runCheck(['--fix'], { cwd: createProject(), input: code + SOURCE })).stdout).toBe(code + FIXED);
  });

  it('replaces the file by a rename, keeping its mode and a symbolic link', async () => {
    const cwd = createProject({ 'a.txt': SOURCE });
    const [file, link] = [join(cwd, 'a.txt'), join(cwd, 'link.txt')];
    chmodSync(file, 0o640);
    symlinkSync('a.txt', link);
    const before = statSync(file);
    await runCheck(['--fix', link], { cwd });
    expect([readText(file), statSync(file).mode, lstatSync(link).isSymbolicLink()]).toEqual([FIXED, before.mode, true]);
    expect(statSync(file).ino).not.toBe(before.ino);
  });

  it('keeps hard links, and accepts a name of 250 bytes', async () => {
    const longName = `${'名'.repeat(82)}.txt`;
    const cwd = createProject({ 'a.txt': '我的的书。', [longName]: SOURCE });
    linkSync(join(cwd, 'a.txt'), join(cwd, 'link'));
    await runCheck(['--fix', '.'], { cwd });
    expect([readText(cwd, 'link'), readText(cwd, longName)]).toEqual(['我的书。', FIXED]);
  });

  it.runIf(process.getuid?.() === 0).each([{}, UNPRIVILEGED_ENV])(
    'keeps another user as owner with %j',
    async (env) => {
      const cwd = createProject({ 'a.txt': SOURCE });
      chmodSync(join(cwd, 'a.txt'), 0o666);
      chownSync(join(cwd, 'a.txt'), 1234, 5678);
      await runShell(`zhubi check ${OPTIONS} --fix a.txt`, { cwd, env });
      expect(statSync(join(cwd, 'a.txt'))).toMatchObject({ uid: 1234, gid: 5678 });
      expect([readText(cwd, 'a.txt'), readdirSync(cwd)]).toEqual([FIXED, ['.rules', 'a.txt']]);
    },
  );

  it('leaves a read-only file, and fixes the next one', async () => {
    const cwd = createProject({ 'a.txt': SOURCE, 'b.txt': SOURCE });
    chmodSync(join(cwd, 'a.txt'), 0o444);
    const { code } = await runShell(`zhubi check ${OPTIONS} --fix .`, { cwd, env: UNPRIVILEGED_ENV });
    expect([code, readText(cwd, 'a.txt'), readText(cwd, 'b.txt')]).toEqual([2, SOURCE, FIXED]);
  });

  // `ulimit -f` makes write(2) short, as a full disk does. The file fits in 1,024 bytes only before the fix.
  it.each(['', 'ln a.txt ../link;'])('exits 2 with the original intact after a short write: %j', async (setup) => {
    const original = '停机维。'.repeat(85);
    const root = createProject({ 'docs/.rules': RULES, 'docs/a.txt': original });
    const cwd = join(root, 'docs');
    const { code, stdout, stderr } = await runShell(`${setup} ulimit -f 1; zhubi check ${OPTIONS} --fix a.txt`, {
      cwd,
    });
    expect([code, readText(cwd, 'a.txt'), readdirSync(cwd)]).toEqual([2, original, ['.rules', 'a.txt']]);
    expect(stderr).toMatch(/Could not write a\.txt .*EFBIG/);
    expect(new Set(stdout.match(/\(.*\)/g))).toEqual(new Set(['(not fixed: the write failed)']));
  });

  it.each(['ulimit -f 1; %s >out', '%s | true'])('exits 2 if the fixed text is truncated by %j', async (script) => {
    const options = { cwd: createProject(), input: SOURCE + ' '.repeat(200_000) };
    const { code, stderr } = await runShell(script.replace('%s', `zhubi check ${OPTIONS} --fix`), options);
    expect([code, stderr.includes('(fixed)')]).toEqual([2, false]);
    expect(stderr).toMatch(/standard output/i);
  });

  it('fixes every file after the reader of its report exits', async () => {
    const names = Array.from({ length: 30 }, (_, index) => `${index}.txt`);
    const cwd = createProject(Object.fromEntries(names.map((name) => [name, SOURCE])));
    const { code } = await runShell(`zhubi check ${OPTIONS} --fix . 2>&1 | head -1`, { cwd });
    expect([code, new Set(names.map((name) => readText(cwd, name)))]).toEqual([1, new Set([FIXED])]);
  });
});

describe('--diff', () => {
  it('prints a unified diff, and changes no file', async () => {
    const cwd = createProject({ '文.txt': '标题\n我的的书。\n', 'clean.txt': CORRECT_SENTENCE });
    const { code, stdout, stderr } = await runCheck(['--diff', '--fix', '.'], { cwd });
    expect(stdout).toBe('--- a/文.txt\n+++ b/文.txt\n@@ -1,2 +1,2 @@\n 标题\n-我的的书。\n+我的书。\n');
    expect([code, readText(cwd, '文.txt')]).toEqual([1, '标题\n我的的书。\n']);
    expect(stderr).toContain('的的 → 的 (in the diff)');
  });

  it('prints a patch with which git apply does what --fix does', async () => {
    const createFiles = (text) => ({
      'a b.txt': Buffer.from(`${text}${'\n'.repeat(9)}${text}`),
      '"bom".txt': ENCODERS.bom(text),
      'sub/gbk.txt': ENCODERS.gbk(ARTICLE.replace(MISSPELT_SENTENCE, text)),
    });
    const cwd = createProject(createFiles(SOURCE));
    await runShell(`zhubi check ${OPTIONS} --diff . >patch`, { cwd });
    expect((await run('git', ['apply', 'patch'], { cwd })).code).toBe(0);
    for (const [name, bytes] of Object.entries(createFiles(FIXED)))
      expect(readFileSync(join(cwd, name))).toEqual(bytes);
  });
});

describe('--interactive', () => {
  it('applies the accepted suggestions, and repeats a question after an invalid answer', async () => {
    const cwd = createProject({ 'a.txt': SOURCE });
    const { code, stdout, stderr } = await runCheck(['--interactive', 'a.txt'], { cwd, input: 'ｙ\n\n9\n1\n' });
    expect([code, readText(cwd, 'a.txt')]).toEqual([1, FIXED.replace('我的书', '我的的书')]);
    expect(stderr.match(/受享 → 1\) 享受/g)).toHaveLength(2);
    expect(stdout.match(/\(.*\)/g)).toEqual(['(fixed)', '(not fixed: skipped)', '(fixed)']);
  });

  it.each(['y\nq\ny\n', 'y\n'])('saves the accepted fixes and stops after %j', async (input) => {
    const cwd = createProject({ 'a.txt': SOURCE, 'b.txt': SOURCE });
    const { code, stderr } = await runCheck(['--interactive', '.'], { cwd, input });
    expect([readText(cwd, 'a.txt'), readText(cwd, 'b.txt')]).toEqual([SOURCE.replace('维', '维护'), SOURCE]);
    expect([code, stderr]).toEqual([2, expect.stringContaining('1 of 2 files not checked')]);
  });
});
