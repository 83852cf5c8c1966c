// `zhubi lsp`: diagnostics and quick fixes over the Language Server Protocol.
import { setTimeout as waitForTimeout } from 'node:timers/promises';
import { TextDocument } from 'vscode-languageserver-textdocument';
import {
  CodeActionKind,
  createConnection,
  DiagnosticSeverity,
  TextDocuments,
  TextDocumentSyncKind,
  type CodeAction,
  type CodeActionParams,
  type Diagnostic,
  type Range,
} from 'vscode-languageserver/node';
import { attachCombiningMarks } from '../../core/combining-marks.ts';
import { getErrorMessage } from '../../core/errors.ts';
import type { Span } from '../../core/span.ts';
import type { Finding } from '../../core/finding.ts';
import type { ProjectFlags } from '../check-flags.ts';
import { describeFinding, getDisplayText } from '../reporters/text.ts';
import { checkDocument } from './check-document.ts';
import { CheckerPool } from './checker-pool.ts';

const DEBOUNCE_MS = 150;

/** The check of a document's current version. `findings` is empty until it ends. */
interface DocumentState {
  controller: AbortController;
  findings: Finding[];
}

const getRange = (document: TextDocument, { start, end }: Span): Range => ({
  start: document.positionAt(start),
  end: document.positionAt(end),
});

const createDiagnostic = (document: TextDocument, finding: Finding): Diagnostic => ({
  range: getRange(document, finding),
  severity: DiagnosticSeverity.Warning,
  source: 'zhubi',
  code: finding.suggestions[0].reason,
  message: describeFinding(finding),
});

/** A failed check must not look like a clean document. */
const createFailureDiagnostic = (document: TextDocument, error: unknown): Diagnostic => ({
  range: getRange(document, { start: 0, end: 0 }),
  severity: DiagnosticSeverity.Error,
  source: 'zhubi',
  message: `The document was not checked. ${getErrorMessage(error)}`,
});

function createQuickFixes(document: TextDocument, findings: Finding[], { range }: CodeActionParams): CodeAction[] {
  const [from, to] = [document.offsetAt(range.start), document.offsetAt(range.end)];
  return findings
    .filter(({ start, end }) => start <= to && from <= end)
    .flatMap((finding) =>
      finding.suggestions.map((suggestion, rank): CodeAction => {
        const replacement = attachCombiningMarks(document.getText(), { ...finding, text: suggestion.text });
        return {
          title: `${getDisplayText(finding)} → ${getDisplayText(suggestion)}`,
          kind: CodeActionKind.QuickFix,
          diagnostics: [createDiagnostic(document, finding)],
          isPreferred: rank === 0,
          edit: {
            changes: { [document.uri]: [{ range: getRange(document, replacement), newText: replacement.text }] },
          },
        };
      }),
    );
}

export function runLanguageServer(flags: ProjectFlags): void {
  const connection = createConnection(process.stdin, process.stdout);
  const documents = new TextDocuments(TextDocument);
  const states = new Map<string, DocumentState>();
  const pool = new CheckerPool();

  async function publishDiagnostics(document: TextDocument): Promise<void> {
    const { uri, version } = document;
    states.get(uri)?.controller.abort();
    const state: DocumentState = { controller: new AbortController(), findings: [] };
    states.set(uri, state);
    const { signal } = state.controller;
    let diagnostics: Diagnostic[];
    try {
      await waitForTimeout(DEBOUNCE_MS, undefined, { signal });
      state.findings = await checkDocument(document, flags, pool, signal);
      diagnostics = state.findings.map((finding) => createDiagnostic(document, finding));
    } catch (error) {
      diagnostics = [createFailureDiagnostic(document, error)];
    }
    if (!signal.aborted) await connection.sendDiagnostics({ uri, version, diagnostics });
  }

  connection.onInitialize(() => ({
    serverInfo: { name: 'zhubi', version: ZHUBI_VERSION },
    capabilities: {
      textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
      codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
    },
  }));
  connection.onCodeAction((parameters) => {
    const document = documents.get(parameters.textDocument.uri);
    return document ? createQuickFixes(document, states.get(document.uri)?.findings ?? [], parameters) : [];
  });
  documents.onDidChangeContent(({ document }) => publishDiagnostics(document));
  // The saved file may be the config, the dictionary or the baseline. Unchanged sentences are cached.
  documents.onDidSave(() => documents.all().forEach((document) => void publishDiagnostics(document)));
  documents.onDidClose(({ document: { uri } }) => {
    states.get(uri)?.controller.abort();
    states.delete(uri);
    pool.releaseDocument(uri);
    return connection.sendDiagnostics({ uri, diagnostics: [] });
  });
  documents.listen(connection);
  connection.listen();
}
