import { execFile } from 'node:child_process';
import { resolve } from 'node:path';

/** Runs a program until it exits, and resolves for any exit code. */
export const run = (program, args, { input, ...options } = {}) =>
  new Promise((resolveResult) => {
    const child = execFile(program, args, { maxBuffer: 1e8, ...options }, (_, stdout, stderr) =>
      resolveResult({ code: child.exitCode, stdout, stderr }),
    );
    child.stdin.on('error', () => {}).end(input);
  });

/** Runs the built command line. */
export const runZhubi = (args, options) => run(process.execPath, [resolve('dist/node/cli.js'), ...args], options);

/** Runs a bash script in which `zhubi` is the built command line. A pipeline fails with its first command. */
export const runShell = (script, options) =>
  run('bash', ['-o', 'pipefail', '-c', `zhubi() { $LAUNCHER "$NODE" "$CLI" "$@"; }; ${script}`], {
    ...options,
    env: { ...process.env, NODE: process.execPath, CLI: resolve('dist/node/cli.js'), LAUNCHER: '', ...options?.env },
  });

/** The `env` with which `runShell` applies file permissions to `zhubi`, even if the tests run as root. */
export const UNPRIVILEGED_ENV = process.getuid?.() === 0 ? { LAUNCHER: 'setpriv --bounding-set=-all' } : {};

export const parseJsonLines = (text) =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
