import { getContext, type LineColumn } from '../../core/line-column.ts';
import type { Finding } from '../../core/finding.ts';
import type { Fix, FixStatus, SourceFile } from '../source-file.ts';
import { sanitizeText } from '../terminal.ts';
import { createLineFormatter, type Reporter } from './reporter.ts';

const STATUS_LABELS: Record<FixStatus, string> = {
  fixed: 'fixed',
  'in-diff': 'in the diff',
  uncertain: 'not fixed: uncertain',
  skipped: 'not fixed: skipped',
  unencodable: 'not fixed: the file’s encoding lacks it',
  unsupported: 'not fixed: not possible in a Word document',
  'write-failed': 'not fixed: the write failed',
};

/** The text of a finding or a suggestion, without markup and escapes. */
export const getDisplayText = ({ text, prose }: { text: string; prose?: string }): string => prose ?? text;

function formatSuggestions(finding: Finding, fix?: Fix): string {
  const suggestions = (fix?.suggestion ? [fix.suggestion] : finding.suggestions).map(getDisplayText).join(' ');
  return fix ? `${suggestions} (${STATUS_LABELS[fix.status]})` : suggestions;
}

/** `text → suggestions`, after the time of a subtitle cue. */
const formatChange = (finding: Finding, suggestions: string): string =>
  `${finding.time ? `[${finding.time}] ` : ''}${getDisplayText(finding)} → ${suggestions}`;

export const describeFinding = (finding: Finding, fix?: Fix): string =>
  formatChange(finding, formatSuggestions(finding, fix));

/** As `describeFinding`, after the paragraph if the file has no lines. */
export const describeFindingInFile = ({ getParagraph }: SourceFile, finding: Finding, fix?: Fix): string =>
  (getParagraph ? `${getParagraph(finding).label}: ` : '') + describeFinding(finding, fix);

/** `file:line:column: text → suggestions    context`, safe to print on a terminal. */
export function formatFinding(
  { file, text, getParagraph }: SourceFile,
  finding: Finding,
  { line, column }: LineColumn,
  suggestions: string,
): string {
  const { before, after } = getContext(text, finding);
  const context = `${before}[${finding.text.replace(/\r\n?|\n/g, '⏎')}]${after}`;
  const location = getParagraph ? ` ${getParagraph(finding).label}` : `${line}:${column}`;
  return sanitizeText(`${file}:${location}: ${formatChange(finding, suggestions)}    ${context}`);
}

export const textReporter: Reporter = {
  reportFile: createLineFormatter((source, { finding, fix, start }) =>
    formatFinding(source, finding, start, formatSuggestions(finding, fix)),
  ),
};
