import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import type { FormatName } from '../../core/format.ts';
import type { Finding } from '../../core/finding.ts';
import { Baseline } from '../baseline.ts';
import type { ProjectFlags } from '../check-flags.ts';
import { detectFormat, getFileKind } from '../file-kinds.ts';
import { isIgnored } from '../ignore-rules.ts';
import { loadProject } from '../project.ts';
import type { CheckerPool } from './checker-pool.ts';

/** The config, dictionary and baseline are read for each check, so that a change to them needs no restart. */
export async function checkDocument(
  document: TextDocument,
  flags: ProjectFlags,
  pool: CheckerPool,
  signal: AbortSignal,
): Promise<Finding[]> {
  const { uri, languageId } = document;
  const text = document.getText();
  const file = uri.startsWith('file:') ? fileURLToPath(uri) : undefined;
  const project = await loadProject(flags, file ? dirname(file) : '.');
  if (file && (project.settingsFiles.has(file) || isIgnored(project.excludes, file))) return [];
  // The identifiers of the supported languages are also extensions.
  const format: FormatName | undefined = detectFormat(
    file && getFileKind(file) ? file : `untitled.${languageId}`,
    text,
  );
  const checker = await pool.getChecker(uri, project);
  const findings = await checker.check(text, { format, rules: project.rules, signal });
  if (!file || !project.baselineFile) return findings;
  return (await Baseline.read(project.baselineFile, true)).filterFindings({ file, text }, findings);
}
