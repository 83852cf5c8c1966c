import { chmodSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { parseJsonLines, runShell, UNPRIVILEGED_ENV, runZhubi } from '../support/command.ts';
import { encodeBig5, BINARY, DOCX, ENCODERS } from '../support/files.ts';
import { createDirectory } from '../support/directories.ts';
import { ARTICLE, CORRECT_SENTENCE, TRADITIONAL_ARTICLE, MISSPELT_SENTENCE } from '../support/texts.ts';

const runCheck = (args, options) => runZhubi(['check', '--model', 'lite', ...args], options);
const encodeInEveryEncoding = (simplified, traditional) => ({
  ...Object.fromEntries(Object.entries(ENCODERS).map(([name, save]) => [`${name}.txt`, save(simplified)])),
  'big5.txt': encodeBig5(traditional),
});

describe('zhubi check', () => {
  it('prints file, line, column, suggestions and context, and exits 1', async () => {
    const cwd = createDirectory({ 'a.txt': `标题\n😀${MISSPELT_SENTENCE}` });
    const { code, stdout } = await runZhubi(['check', 'a.txt'], { cwd });
    expect(stdout).toMatch(/^a\.txt:2:3: 己 → 已.* {4}😀他\[己\]经把报告交给经理了。\n$/u);
    expect(code).toBe(1);
  });

  it.each([CORRECT_SENTENCE, ''])('reads %j from standard input, and exits 0', async (input) => {
    expect(await runCheck([], { input })).toEqual({ code: 0, stdout: '', stderr: '' });
  });

  it('prints one finding a line with --json', async () => {
    const { stdout } = await runCheck(['--json'], { input: `${MISSPELT_SENTENCE}\r\n${MISSPELT_SENTENCE}` });
    expect(parseJsonLines(stdout)).toMatchObject([
      { file: '-', line: 1, column: 2, start: 1, end: 2, text: '己' },
      { file: '-', line: 2, column: 2, start: 15, end: 16, text: '己' },
    ]);
  });

  it('searches directories for text files, and skips hidden ones and node_modules', async () => {
    const names = ['a.md', 'sub/b.TXT', 'c.js', '.git/d.txt', 'node_modules/e.md'];
    const cwd = createDirectory(Object.fromEntries(names.map((name) => [name, MISSPELT_SENTENCE])));
    expect(parseJsonLines((await runCheck(['--json', '.'], { cwd })).stdout).map(({ file }) => file)).toEqual([
      'a.md',
      join('sub', 'b.TXT'),
    ]);
  });

  it('takes a dictionary file, and reports its invalid line', async () => {
    const cwd = createDirectory({ valid: ENCODERS['utf-16le']('己经\r\n报告→汇报'), invalid: '己经\n报告→' });
    expect((await runCheck(['--dictionary', 'valid'], { cwd, input: MISSPELT_SENTENCE })).stdout).toMatch(
      /^-:1:5: 报告 → 汇报 .*\n$/,
    );
    expect(await runCheck(['--dictionary', 'invalid'], { cwd, input: MISSPELT_SENTENCE })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('invalid: Line 2'),
    });
  });

  it('does not print a file’s escape codes', async () => {
    const input = `\x1b[2J\u202e\x9b${MISSPELT_SENTENCE}`;
    for (const args of [[], ['--json', '--fix']]) {
      const { stdout, stderr } = await runCheck(args, { input });
      const report = args.length > 0 ? stderr : stdout;
      expect(report).toContain('己');
      expect([...report].filter((character) => '\x1b\u202e\x9b'.includes(character))).toEqual([]);
    }
  });

  it('reports a FIFO in a directory without blocking, and checks the other files', async () => {
    const cwd = createDirectory({ 'a.txt': MISSPELT_SENTENCE });
    expect(await runShell('mkfifo 0.txt; ln -s 0.txt 1.txt; zhubi check --model lite .', { cwd })).toEqual({
      code: 2,
      stdout: expect.stringContaining('a.txt:1:2'),
      stderr: expect.stringMatching(/0\.txt is not a regular file.*\n.*1\.txt is not a regular file/),
    });
  });

  it('reports an unreadable directory, and checks its siblings', async () => {
    const cwd = createDirectory({
      'a/a.txt': MISSPELT_SENTENCE,
      'b/b.txt': MISSPELT_SENTENCE,
      'c/c.txt': MISSPELT_SENTENCE,
    });
    chmodSync(join(cwd, 'b'), 0);
    const { code, stdout, stderr } = await runShell('zhubi check --model lite .', { cwd, env: UNPRIVILEGED_ENV });
    chmodSync(join(cwd, 'b'), 0o700);
    expect([code, stdout.match(/^.*\.txt/gm)]).toEqual([2, ['a/a.txt', 'c/c.txt']]);
    expect(stderr).toMatch(/Could not read the directory b .*EACCES/);
  });

  it('exits 2 if its report is truncated', async () => {
    const cwd = createDirectory({ 'a.txt': `${MISSPELT_SENTENCE}\n`.repeat(100) });
    expect(await runShell('ulimit -f 1; zhubi check --model lite a.txt >report', { cwd })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('Could not write to standard output'),
    });
  });

  it('reads a pipe that is named as a file', async () => {
    const { stdout } = await runShell(
      `zhubi check --model lite --dictionary <(echo 报告→汇报) <(echo ${CORRECT_SENTENCE})`,
    );
    expect(stdout).toContain('报告 → 汇报');
  });

  it('rejects standard input as both the dictionary and the text', async () => {
    expect(await runCheck(['--dictionary', '-'], { input: '朱笔' })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('standard input is given for two inputs'),
    });
  });

  it('has help', async () => {
    expect(await runZhubi(['check', '--help'])).toMatchObject({ code: 0, stdout: expect.stringContaining('--fix') });
  });
});

describe('files in common encodings and formats', () => {
  it('give the same findings in every encoding', async () => {
    const files = encodeInEveryEncoding(ARTICLE, TRADITIONAL_ARTICLE);
    const findings = parseJsonLines((await runCheck(['--json', '.'], { cwd: createDirectory(files) })).stdout);
    expect(findings.map(({ file, line, column, text }) => `${file} ${line}:${column} ${text}`)).toEqual(
      Object.keys(files)
        .sort()
        .map((file) => `${file} 2:2 己`),
    );
  });

  it('are rejected if the encoding is ambiguous, unless --encoding is given', async () => {
    const input = ENCODERS.gbk('他己经来了');
    expect(await runCheck([], { input })).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/unclear.*--encoding.*gb18030/),
    });
    expect((await runCheck(['--encoding', 'gbk'], { input })).stdout).toContain('己 → 已');
  });

  it('are checked in their own encoding or rejected, for any --encoding', async () => {
    const cwd = createDirectory(encodeInEveryEncoding(ARTICLE, TRADITIONAL_ARTICLE));
    const { code, stdout, stderr } = await runCheck(['--encoding', 'gbk', '.'], { cwd });
    expect([code, stdout.match(/:2:2: 己/g).length]).toEqual([2, 6]);
    expect(stderr).toMatch(/^zhubi: big5\.txt is not text in the encoding gbk.*one of: big5/);
  });

  it('are reported with their format if they are not text, and the rest are still checked', async () => {
    const cwd = createDirectory({
      'a.dat': DOCX,
      'b.bin': BINARY,
      'c.txt': '好'.repeat(5_000_001),
      'd.txt': Buffer.alloc(3e7, 'a'),
      'e.txt': MISSPELT_SENTENCE,
      'f/g.js': '',
      'h.rtf': '{\\rtf1 \\u24049?}',
    });
    const { code, stdout, stderr } = await runCheck(
      ['f', 'a.dat', 'b.bin', 'c.txt', 'd.txt', 'h.rtf', 'missing.txt', 'e.txt'],
      { cwd },
    );
    const reasons = [
      /directory f holds no/,
      /a\.dat is a \.docx file/,
      /b\.bin is a binary/,
      /c\.txt.*5,000,000/,
      /d\.txt.*5,000,000/,
      /\.rtf file/,
      /Could not read missing/,
      /1 file checked, 1 skipped \(1 of an unknown format\), 7 errors, 1 finding\.$/,
    ];
    expect(stderr.trim().split('\n')).toEqual(reasons.map((reason) => expect.stringMatching(reason)));
    expect([code, stdout]).toEqual([2, expect.stringContaining('e.txt:1:2')]);
  });
});

it('keeps every other byte with --fix, in every encoding', async () => {
  const cwd = createDirectory(encodeInEveryEncoding(ARTICLE, TRADITIONAL_ARTICLE));
  const expected = encodeInEveryEncoding(ARTICLE.replace('己', '已'), TRADITIONAL_ARTICLE.replace('己', '已'));
  const { stdout } = await runCheck(['--fix', '--min-probability', '0', '.'], { cwd });
  expect(stdout.match(/\(fixed\)/g)).toHaveLength(7);
  expect(Object.fromEntries(readdirSync(cwd).map((name) => [name, readFileSync(join(cwd, name))]))).toEqual(expected);
});

it('warns that --backend webgpu falls back to WASM', async () => {
  expect(await runZhubi(['check', '--backend', 'webgpu'], { input: CORRECT_SENTENCE })).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('running on WASM'),
  });
});

it.each([
  [['check', '--sensitivity', 'max'], /normal, low, high/],
  [['check', '--encoding', 'klingon'], /gbk/],
  [['check', '--model', './nowhere'], /Could not load .*nowhere/],
  [['check', '--interactive'], /standard input/],
  [['check', '--fix', '--min-probability', '95'], /0 to 1/],
  [['check', '--min-probability', '0'], /requires --fix/],
  [['check', '--download', 'now'], /unknown option/],
  [['spell'], /unknown command/],
])('exits 2 on %j', async (args, message) => {
  expect(await runZhubi(args, { input: MISSPELT_SENTENCE })).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
});
