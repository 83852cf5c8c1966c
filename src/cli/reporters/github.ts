// Workflow commands that GitHub Actions shows as annotations.
import { getRelativePath } from '../paths.ts';
import { sanitizeText } from '../terminal.ts';
import { createLineFormatter, type Reporter } from './reporter.ts';
import { describeFindingInFile } from './text.ts';

const escapeData = (text: string): string => sanitizeText(text.replace(/[%\r\n]/g, encodeURIComponent));
const escapeProperty = (text: string): string => escapeData(text).replace(/[:,]/g, encodeURIComponent);

function formatCommand(message: string, file?: string, position: Record<string, number> = {}): string {
  const path = file && getRelativePath(process.env.GITHUB_WORKSPACE ?? '', file);
  const properties = Object.entries({ ...(path && { file: path }), ...position, title: 'zhubi' });
  return `::error ${properties.map(([name, value]) => `${name}=${escapeProperty(String(value))}`).join()}::${escapeData(message)}`;
}

export const githubReporter: Reporter = {
  reportFile: createLineFormatter((source, { finding, fix, start, end }) => {
    // An annotation has columns only if it is on one line.
    const extent: Record<string, number> =
      start.line === end.line ? { col: start.column, endColumn: end.column } : { endLine: end.line };
    const position = source.getParagraph ? {} : { line: start.line, ...extent };
    return formatCommand(describeFindingInFile(source, finding, fix), source.file, position);
  }),
  reportError: (message, file) => `${formatCommand(message, file)}\n`,
};
