import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, it, onTestFinished } from 'vitest';
import { createProtocolConnection } from 'vscode-languageserver-protocol/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { createDirectory, writeFiles } from '../support/directories.ts';

it('serves diagnostics and quick fixes to a protocol client', async () => {
  const writeConfig = (dictionary) => ({ 'zhubi.config.json': JSON.stringify({ dictionary, exclude: ['old.md'] }) });
  const root = createDirectory(writeConfig(['按装→安装']));
  const server = spawn(process.execPath, [resolve('dist/node/cli.js'), 'lsp', '--stdio', '--model', 'lite']);
  onTestFinished(() => server.kill());
  const client = createProtocolConnection(server.stdout, server.stdin);
  let resolveDiagnostics;
  client.onNotification('textDocument/publishDiagnostics', ({ diagnostics }) => resolveDiagnostics(diagnostics));
  client.listen();
  const getDiagnosticsAfter = (event, parameters) =>
    new Promise((resolveNext) => {
      resolveDiagnostics = resolveNext;
      client.sendNotification(`textDocument/${event}`, parameters);
    });
  const openDocument = (uri, languageId, text) =>
    getDiagnosticsAfter('didOpen', { textDocument: { uri, languageId, version: 1, text } });
  const closeDocument = (uri) => getDiagnosticsAfter('didClose', { textDocument: { uri } });

  const { capabilities } = await client.sendRequest('initialize', { processId: null, rootUri: null, capabilities: {} });
  expect(capabilities.codeActionProvider).toBeTruthy();
  await client.sendNotification('initialized', {});

  const [uri, text] = [pathToFileURL(join(root, '文 档.md')).href, '`按装`\r\n\r\n😀请先**按**装软件。'];
  const diagnostics = await openDocument(uri, 'markdown', text);
  const range = { start: { line: 2, character: 6 }, end: { line: 2, character: 10 } };
  expect(diagnostics).toMatchObject([{ range, message: '按装 → 安装', source: 'zhubi' }]);
  const [action] = await client.sendRequest('textDocument/codeAction', {
    textDocument: { uri },
    range,
    context: { diagnostics },
  });
  const edits = action.edit.changes[uri];
  expect(TextDocument.applyEdits(TextDocument.create(uri, '', 1, text), edits)).toBe(text.replace('*按', '*安'));
  const contentChanges = [{ range, text: edits[0].newText }];
  expect(await getDiagnosticsAfter('didChange', { textDocument: { uri, version: 2 }, contentChanges })).toEqual([]);

  writeFiles(root, writeConfig(['软件→程序']));
  expect(await getDiagnosticsAfter('didSave', { textDocument: { uri } })).toMatchObject([{ message: '软件 → 程序' }]);
  expect(await closeDocument(uri)).toEqual([]);

  expect(await openDocument(pathToFileURL(join(root, 'old.md')).href, 'markdown', '软件')).toEqual([]);
  expect(await openDocument('untitled:1', 'json', '{"软件')).toMatchObject([
    { severity: 1, message: expect.stringMatching(/not checked.*JSON at line 1/) },
  ]);

  await client.sendRequest('shutdown');
  await client.sendNotification('exit');
  expect(await once(server, 'exit')).toEqual([0, null]);
});
