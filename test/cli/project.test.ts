import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { KNOWN_EXTENSIONS } from '../../src/cli/file-kinds.ts';
import { createIgnoreScopes } from '../../src/cli/ignore-rules.ts';
import { listFiles } from '../../src/cli/list-files.ts';
import { getRelativePath } from '../../src/cli/paths.ts';
import { loadProject } from '../../src/cli/project.ts';
import { SAMPLE_RULE, SAMPLES } from '../formats/samples.ts';
import { parseJsonLines, runZhubi } from '../support/command.ts';
import { createDirectory, writeFiles } from '../support/directories.ts';
import { createCompoundFile, createDocx, createParagraph, readPartXml } from '../support/docx.ts';
import { encodeBig5, ENCODERS } from '../support/files.ts';
import { ARTICLE, TRADITIONAL_ARTICLE } from '../support/texts.ts';

const SENTENCE = '请先按装软件。';
const CONFIG = { model: 'lite', sensitivity: 'low', dictionary: [SAMPLE_RULE] };

const createProject = (files, config) =>
  createDirectory({ 'zhubi.config.json': JSON.stringify({ ...CONFIG, ...config }), ...files });
const runCheck = (cwd, ...args) =>
  runZhubi(['check', '--cache-directory', '.cache', ...args], { cwd, env: { ...process.env, GITHUB_WORKSPACE: cwd } });

describe('formats', () => {
  it('go by extension in any case, and keep every other byte in any encoding', async () => {
    const createFiles = (key, character) => ({
      ...Object.fromEntries(
        SAMPLES.flatMap((sample) =>
          Object.entries(ENCODERS).map(([name, save]) => [`${name}/${sample.name.toUpperCase()}`, save(sample[key])]),
        ),
      ),
      'big5.html': encodeBig5(`<p>${TRADITIONAL_ARTICLE}<b>${character}</b>裝<code>按裝</code>`),
    });
    const cwd = createProject(createFiles('source', '按'), { dictionary: [SAMPLE_RULE, '按裝→安裝', '己經'] });
    const { code, stderr } = await runCheck(cwd, '--fix', '--min-probability', '1', '.');
    expect([code, stderr]).toEqual([1, expect.stringContaining('49 files checked, 1 skipped (1 excluded)')]);
    for (const [name, bytes] of Object.entries(createFiles('fixed', '安'))) {
      expect(readFileSync(join(cwd, name)).equals(bytes), name).toBe(true);
    }
  });

  it('are shown decoded and with the cue’s time, and an invalid file is an error only if it has Chinese', async () => {
    const cwd = createProject({
      'a.json': '["\\u6309\\u88c5"]',
      'b.srt': `1\n00:00:01,000 --> 00:00:02,000\n${SENTENCE}`,
      'c.json': `{"${SENTENCE}`,
      'd.yaml': '{{- if .Values }}: a: b',
      'e.txt': '`按装`',
    });
    expect(await runCheck(cwd, '.')).toEqual({
      code: 2,
      stdout: expect.stringMatching(/^a\.json:1:3: 按装 → 安装 .*\nb\.srt:3:3: \[00:00:01,000\] 按装 → 安装 .*\n$/),
      stderr: expect.stringMatching(
        /c\.json: Could not parse JSON at line 1.*\n.*4 files checked.* 1 error, 2 findings/,
      ),
    });
  });

  it('can be given for standard input', async () => {
    const options = { cwd: createProject(), input: '<a href="按装"><b>按</b>装</a>' };
    expect((await runZhubi(['check', '--fix', '--format', 'html'], options)).stdout).toBe(
      '<a href="按装"><b>安</b>装</a>',
    );
  });
});

describe('Word documents', () => {
  const createFiles = () => ({
    'a.DOCX': createDocx(createParagraph('标题') + createParagraph(`${SENTENCE}请张小萌来一下。`)),
  });
  const config = { dictionary: [SAMPLE_RULE, '张晓萌'] };

  it('get tracked changes from --fix, and comments on the other findings from --comments', async () => {
    const cwd = createProject({ ...createFiles(), '~$a.docx': 'owner' }, config);
    const { code, stdout } = await runCheck(cwd, '--fix', '--min-probability', '1', '--comments', '.');
    expect([code, stdout]).toEqual([
      1,
      expect.stringContaining('a.DOCX: paragraph 2: 按装 → 安装 (fixed)    请先[按装]软件'),
    ]);
    const bytes = readFileSync(join(cwd, 'a.DOCX'));
    expect(readPartXml(bytes)).toMatch(/<w:del .*按.*<w:ins .*安/);
    expect(readPartXml(bytes, 'word/comments.xml')).toMatch(/^(?!.*按装).*晓/s);
  });

  it('are unchanged by --diff, and a .doc is refused', async () => {
    const files = createFiles();
    const cwd = createProject({ ...files, 'b.doc': createCompoundFile('WordDocument') }, config);
    const { code, stdout, stderr } = await runCheck(cwd, '--diff', '--json', 'a.DOCX', 'b.doc');
    const lines = stderr.trim().split('\n');
    expect([code, stdout, lines.at(-1)]).toEqual([2, '', expect.stringMatching(/b\.doc: .*Save it as \.docx/)]);
    expect(JSON.parse(lines[0])).toMatchObject({ story: 'body', paragraph: 2, fixStatus: 'unsupported' });
    expect(readFileSync(join(cwd, 'a.DOCX')).equals(files['a.DOCX'])).toBe(true);
  });
});

describe('the file list', () => {
  const NAMES = [
    'a.md',
    'b.rst',
    'local.md',
    'dist/c.md',
    'docs/d.md',
    'docs/e.gen.md',
    'docs/f.gen.md',
    'docs/old/g.md',
  ];

  it.each([
    [['.'], {}, ['a.md', 'docs/d.md', 'docs/f.gen.md']],
    [['docs'], {}, ['docs/d.md', 'docs/f.gen.md']],
    [['docs'], { usesGitignore: false }, ['docs/d.md', 'docs/e.gen.md', 'docs/f.gen.md']],
    [['dist', 'docs/e.gen.md', 'docs/old/g.md'], {}, ['dist/c.md', 'docs/e.gen.md']],
    [['*.{md,rst}'], {}, ['a.md', 'b.rst']],
    [['**/d.*', 'docs/d.md'], {}, ['docs/d.md']],
    [['*.po'], {}, ['error']],
  ])('for %j with %j is %j', async (paths, options, expected) => {
    const root = createDirectory({
      ...Object.fromEntries(NAMES.map((name) => [name, ''])),
      '.git/info/exclude': 'local.md',
      '.gitignore': '\uFEFFdist/\r\n*.gen.md\r\n',
      'docs/.gitignore': '!f.gen.md',
    });
    const listed = await listFiles(
      paths.map((path) => join(root, path)),
      { excludes: await createIgnoreScopes(root, ['old/']), usesGitignore: true, ...options },
    );
    expect(
      listed
        .filter(({ skipReason }) => !skipReason)
        .map(({ path, error }) => (error ? 'error' : getRelativePath(root, path))),
    ).toEqual(expected);
  });

  it('is summarized in a closing line, and its skipped files are named by --verbose', async () => {
    const files = { 'a.md': 'a', 'b.png': '', 'c.md': SENTENCE, 'dist/d.md': SENTENCE, '.gitignore': 'dist' };
    const { code, stderr } = await runCheck(createProject(files), '--verbose', '--exclude', 'c.md', '.');
    expect([code, stderr]).toEqual([0, expect.stringContaining('Skipped dist: ignored by Git.')]);
    expect(stderr).toMatch(
      /1 file checked, 4 skipped \(1 of an unknown format, 2 excluded, 1 ignored by Git\), 0 findings\.\n$/,
    );
  });
});

describe('the config file', () => {
  it('is found in an ancestor, has paths relative to itself, and is overridden by flags', async () => {
    const root = createDirectory({
      'zhubi.config.json': ENCODERS.bom(
        '{"dictionary": "words", // 注释\n"sensitivity": "low", "rules": ["punctuation"],}',
      ),
      words: '朱笔',
    });
    const directory = join(root, 'docs');
    expect(await loadProject({}, directory)).toMatchObject({
      checkerOptions: { dictionary: ['朱笔'], sensitivity: 'low' },
      rules: ['punctuation'],
    });
    expect(await loadProject({ sensitivity: 'high', rules: [] }, directory)).toMatchObject({
      checkerOptions: { sensitivity: 'high' },
      rules: [],
    });
    expect((await loadProject({ config: false }, directory)).rules).toBeUndefined();
  });

  it.each([
    ['{"excludes": []}', /"excludes" is invalid.*exclude, sensitivity/],
    ['{"rules": ["grammar"]}', /"rules\.0" is invalid.*punctuation/],
    ['{"dictionary": ["报告→"]}', /config\.json: Line 1/],
    ['{"dictionary": "missing"}', /Could not read .*missing/],
    ['{\n"rules" []}', /config\.json:2:9: invalid JSON/],
  ])('%j is rejected', async (contents, message) => {
    await expect(loadProject({}, createDirectory({ 'zhubi.config.json': contents }))).rejects.toThrow(message);
  });
});

it('fails only on findings that are not in the baseline, wherever the old ones move', async () => {
  const cwd = createProject({ 'a.md': SENTENCE, 'b.md': SENTENCE }, { baseline: 'baseline.json' });
  expect(await runCheck(cwd, '.')).toMatchObject({ code: 2, stderr: expect.stringContaining('--update-baseline') });
  expect((await runCheck(cwd, '--update-baseline', '.')).code).toBe(0);
  expect((await runCheck(cwd, '--update-baseline', 'a.md')).code).toBe(0);
  writeFiles(cwd, { 'a.md': `# 标题\r\n\r\n${SENTENCE}\r\n\r\n${SENTENCE}` });
  const { code, stdout, stderr } = await runCheck(cwd, '--json', '.');
  expect([code, parseJsonLines(stdout)]).toMatchObject([1, [{ file: 'a.md', line: 5 }]]);
  expect(stderr).toContain('1 finding (2 more in the baseline)');
});

it('loads no model for an unchanged file, and checks again after a change of the file, the options or the cache', async () => {
  const cwd = createProject({ 'a.md': ARTICLE });
  const first = await runCheck(cwd, 'a.md');
  // This model has the same manifest and none of its files, so only a cached run succeeds.
  writeFiles(cwd, { 'model/manifest.json': readFileSync('dist/embed/models/lite/manifest.json') });
  const runWithoutModel = (...args) => runCheck(cwd, '--model', './model', ...args, 'a.md');
  expect([first.code, await runWithoutModel()]).toEqual([1, first]);
  const failure = { code: 2, stderr: expect.stringContaining('Could not load') };
  for (const args of [['--no-cache'], ['--sensitivity', 'high'], ['--rules', 'punctuation'], ['--format', 'plain']]) {
    expect(await runWithoutModel(...args)).toMatchObject(failure);
  }
  writeFiles(cwd, { 'a.md': `${ARTICLE}好` });
  expect(await runWithoutModel()).toMatchObject(failure);
  writeFiles(cwd, { 'a.md': ARTICLE });
  const cacheFile = join(cwd, '.cache/zhubi.cache');
  writeFileSync(cacheFile, readFileSync(cacheFile, 'utf8').replace('已', '巳'));
  expect(await runWithoutModel()).toMatchObject(failure);
});

it('refuses an oversized file before it loads a model', async () => {
  const cwd = createProject({ 'a.txt': Buffer.alloc(21e6, 'a') });
  expect(await runCheck(cwd, '--model', './nowhere', 'a.txt')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/^zhubi: a\.txt is too large.*\n.*0 files checked.*\n$/),
  });
});

describe('reporters', () => {
  const NAME = 'a,b: 文%\n::stop-commands::x.md';
  const createFiles = () => ({ [NAME]: `😀${SENTENCE}`, 'b\n::add-mask::.json': '{"按装' });

  it('github escapes file names and text', async () => {
    const cwd = createProject(createFiles(), { dictionary: ['按装→安装%0A'] });
    const { code, stdout, stderr } = await runCheck(cwd, '--reporter', 'github', '.');
    expect([code, stderr.includes('::')]).toEqual([2, false]);
    expect(stdout.split('\n')).toEqual([
      '::error file=a%2Cb%3A 文%25%0A%3A%3Astop-commands%3A%3Ax.md,line=1,col=4,endColumn=6,title=zhubi::按装 → 安装%250A',
      expect.stringMatching(
        /^::error file=b%0A%3A%3Aadd-mask%3A%3A\.json,title=zhubi::b%0A::add-mask::\.json: Could not parse/,
      ),
      '',
    ]);
  });

  it('sarif has regions, fixes and failures', async () => {
    const [run] = JSON.parse((await runCheck(createProject(createFiles()), '--reporter', 'sarif', '.')).stdout).runs;
    const region = { startLine: 1, startColumn: 4, endLine: 1, endColumn: 6 };
    expect(run).toMatchObject({
      columnKind: 'unicodeCodePoints',
      invocations: [{ executionSuccessful: false, toolExecutionNotifications: [{ level: 'error' }] }],
      results: [
        {
          ruleId: 'dictionary',
          locations: [{ physicalLocation: { artifactLocation: { uri: encodeURIComponent(NAME) }, region } }],
          fixes: [
            { artifactChanges: [{ replacements: [{ deletedRegion: region, insertedContent: { text: '安装' } }] }] },
          ],
        },
      ],
    });
  });
});

it('has pre-commit hooks for the known extensions', () => {
  for (const { files } of parseYaml(readFileSync('.pre-commit-hooks.yaml', 'utf8'))) {
    expect(/\((?!\?)(.*)\)/.exec(files)[1].split('|').sort()).toEqual(
      KNOWN_EXTENSIONS.filter((name) => name !== 'docx').sort(),
    );
  }
});
