// One SARIF 2.1.0 log, printed at the end of the run.
import type { ArtifactLocation, Log, Notification, Result } from 'sarif';
import { getRelativePath } from '../paths.ts';
import type { SourceFile } from '../source-file.ts';
import { formatJson } from '../terminal.ts';
import { locateFindings, type LocatedFinding, type Reporter } from './reporter.ts';
import { describeFindingInFile, getDisplayText } from './text.ts';

/** In a message, brackets delimit links and braces delimit placeholders. */
const createMessage = (text: string): { text: string } => ({
  text: text.replace(/[\\[\]]/g, '\\$&').replace(/[{}]/g, '$&$&'),
});

const getArtifactLocation = (file: string): ArtifactLocation => ({
  uri: getRelativePath('', file).toWellFormed().split('/').map(encodeURIComponent).join('/'),
});

function createResult(source: SourceFile, { finding, fix, start, end }: LocatedFinding): Result {
  const artifactLocation = getArtifactLocation(source.file);
  const region = { startLine: start.line, startColumn: start.column, endLine: end.line, endColumn: end.column };
  const result: Result = {
    ruleId: finding.suggestions[0].reason,
    level: 'warning',
    message: createMessage(describeFindingInFile(source, finding, fix)),
    properties: { confidence: finding.confidence },
  };
  if (source.getParagraph) return { ...result, locations: [{ physicalLocation: { artifactLocation } }] };
  return {
    ...result,
    locations: [{ physicalLocation: { artifactLocation, region: { ...region, snippet: { text: finding.text } } } }],
    fixes: finding.suggestions.map((suggestion) => ({
      description: createMessage(getDisplayText(suggestion)),
      artifactChanges: [
        { artifactLocation, replacements: [{ deletedRegion: region, insertedContent: { text: suggestion.text } }] },
      ],
    })),
  };
}

export function createSarifReporter(): Reporter {
  const results: Result[] = [];
  const notifications: Notification[] = [];
  return {
    reportFile(report) {
      for (const located of locateFindings(report)) results.push(createResult(report.source, located));
      return '';
    },
    reportError(message, file) {
      const locations = file ? [{ physicalLocation: { artifactLocation: getArtifactLocation(file) } }] : undefined;
      notifications.push({ level: 'error', message: createMessage(message), locations });
      return '';
    },
    finish() {
      const rules = [...new Set(results.map(({ ruleId }) => ruleId!))].map((id) => ({
        id,
        shortDescription: { text: `Chinese spelling: ${id}` },
      }));
      const log: Log = {
        $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
        version: '2.1.0',
        runs: [
          {
            tool: { driver: { name: 'zhubi', version: ZHUBI_VERSION, rules } },
            invocations: [
              { executionSuccessful: notifications.length === 0, toolExecutionNotifications: notifications },
            ],
            columnKind: 'unicodeCodePoints',
            results,
          },
        ],
      };
      return `${formatJson(log)}\n`;
    },
  };
}
