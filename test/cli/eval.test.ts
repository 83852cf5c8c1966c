import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { parseJsonLines, runShell, runZhubi } from '../support/command.ts';
import { createDirectory } from '../support/directories.ts';
import { CORRECT_SENTENCE, MISSPELT_SENTENCE } from '../support/texts.ts';

const PAIRS = `${MISSPELT_SENTENCE}\t${CORRECT_SENTENCE}\n${CORRECT_SENTENCE}\t${CORRECT_SENTENCE}\n`;

it('scores the shipped model on everyday sentences', async () => {
  const [report] = parseJsonLines((await runZhubi(['eval', '--json', 'test/fixtures/everyday.tsv'])).stdout);
  // A lower bound that detects a broken model or pipeline. docs/accuracy.md has the real figures.
  expect(report.strict.correction.f1).toBeGreaterThan(0.7);
});

it('scores every sensitivity in one run, with the top three and a curve', async () => {
  const cwd = createDirectory({
    'pairs.tsv': `${PAIRS}${MISSPELT_SENTENCE}\t${MISSPELT_SENTENCE.replace('己', '龘')}\n`,
  });
  const { stdout } = await runZhubi(['eval', '--json', '--model', 'lite', '--sensitivity', 'all', 'pairs.tsv'], {
    cwd,
  });
  const reports = parseJsonLines(stdout);
  expect(reports.map(({ sensitivity, topThree }) => `${sensitivity} ${topThree}`)).toEqual([
    'low 0.5',
    'normal 0.5',
    'high 0.5',
  ]);
  expect(reports[2].curve[0]).toMatchObject({
    threshold: 0.05,
    f1: 0.5,
    character: { detection: { f1: 1 }, correction: { f1: 0.5 } },
  });
});

it('prints every metric for another system’s output', async () => {
  const cwd = createDirectory({ 'pairs.tsv': PAIRS, output: `${CORRECT_SENTENCE}\r\n${MISSPELT_SENTENCE}\r\n` });
  const { stdout } = await runZhubi(['eval', 'pairs.tsv', '--predictions', 'output'], { cwd });
  for (const kind of ['strict', 'lenient', 'character']) {
    for (const task of ['detection', 'correction'])
      expect(stdout).toMatch(new RegExp(`${kind} ${task} +50.0 +100.0 +66.7`));
  }
  expect(stdout).toMatch(/false alarms +100\.0%\nerror difference +0\.000/);
});

it('drops edits of 的/地/得 on SIGHAN13 alone', async () => {
  const pair = '他跑的快\t他跑的快\n';
  const cwd = createDirectory({ 'sighan13.tsv': pair, 'other.tsv': pair, output: '他跑得快\n他跑得快' });
  const { stdout } = await runZhubi(['eval', '--json', 'sighan13.tsv', 'other.tsv', '--predictions', 'output'], {
    cwd,
  });
  expect(parseJsonLines(stdout).map(({ falseAlarms }) => falseAlarms)).toEqual([0, 1]);
});

it('rejects predictions with another line count', async () => {
  const cwd = createDirectory({ 'pairs.tsv': PAIRS, output: CORRECT_SENTENCE });
  expect(await runZhubi(['eval', 'pairs.tsv', '--predictions', 'output'], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('1 lines, but there are 2'),
  });
});

it('saves its outputs, and compares another system with them', async () => {
  const cwd = createDirectory({
    'pairs.tsv': PAIRS.repeat(20),
    idle: `${MISSPELT_SENTENCE}\n${CORRECT_SENTENCE}\n`.repeat(20),
  });
  await runZhubi(['eval', '--model', 'lite', '--save', 'saved', 'pairs.tsv'], { cwd });
  expect(readFileSync(join(cwd, 'saved'), 'utf8')).toBe(PAIRS.repeat(20));
  const { stdout } = await runZhubi(['eval', 'pairs.tsv', '--predictions', 'idle', '--against', 'saved'], { cwd });
  expect(stdout).toMatch(/Δ correction f1 +-100\.0 +95%: -100\.0 to -100\.0/);
});

it('does not save over the labels', async () => {
  const cwd = createDirectory({ 'pairs.tsv': PAIRS });
  expect(await runZhubi(['eval', '--save', './pairs.tsv', 'pairs.tsv'], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('would overwrite'),
  });
});

it('does not save over a link to the labels', async () => {
  const cwd = createDirectory({ 'pairs.tsv': PAIRS });
  symlinkSync('pairs.tsv', join(cwd, 'link'));
  expect((await runZhubi(['eval', '--save', 'link', 'pairs.tsv'], { cwd })).stderr).toContain('would overwrite');
});

it('exits 2 and keeps the previous file if --save is truncated', async () => {
  const cwd = createDirectory({ 'pairs.tsv': PAIRS.repeat(50), saved: 'previous' });
  const { code, stderr } = await runShell('ulimit -f 1; zhubi eval --model lite --save saved pairs.tsv', { cwd });
  expect([code, readFileSync(join(cwd, 'saved'), 'utf8')]).toEqual([2, 'previous']);
  expect(stderr).toContain('Could not write saved');
});

it('scores a file with a header, an ID column and trailing spaces like the clean file', async () => {
  const cwd = createDirectory({
    'clean.tsv': PAIRS,
    'export.tsv': `id\tsource\ttarget\r\n1\t${MISSPELT_SENTENCE}\t${CORRECT_SENTENCE} \r\n2\t${CORRECT_SENTENCE} \t${CORRECT_SENTENCE}\r\n`,
  });
  const { stdout } = await runZhubi(['eval', '--json', '--model', 'lite', 'clean.tsv', 'export.tsv'], { cwd });
  const [clean, exported] = parseJsonLines(stdout);
  expect(clean.strict.correction.f1).toBe(1);
  expect(exported).toEqual({ ...clean, file: 'export.tsv' });
});

it('prints precision and recall for each kind of edit', async () => {
  const cwd = createDirectory({
    'pairs.tsv': '系统停机维。\t系统停机维护。\n我的的书\t我的书\n受享生活\t享受生活\n',
    output: '系统停机维护。\n我的书\n受享生活\n',
  });
  const { stdout } = await runZhubi(['eval', 'pairs.tsv', '--predictions', 'output'], { cwd });
  expect(stdout).toMatch(
    /replace edits +n\/a.*\nmissing edits +100\.0 +100\.0.*\nextra edits +100\.0.*\norder edits +0\.0/,
  );
  expect(stdout).toMatch(/structural fix rate +66\.7% +of 3 sentences/);
});
