import { attachCombiningMarks } from '../core/combining-marks.ts';
import type { TextFile } from './read-text.ts';
import { canEncode, replaceBytes } from './replace-bytes.ts';
import type { FixWriter } from './source-file.ts';
import { formatDiff } from './unified-diff.ts';

export const createTextFixWriter = (file: string, source: TextFile): FixWriter => ({
  createFix({ start, end }, suggestion) {
    const replacement = attachCombiningMarks(source.text, { start, end, text: suggestion.text });
    return canEncode(replacement.text, source.encoding)
      ? { status: 'fixed', suggestion, replacement }
      : { status: 'unencodable' };
  },
  applyFixes: (_, fixes) =>
    replaceBytes(
      source,
      fixes.flatMap(({ replacement }) => replacement ?? []),
    ),
  formatDiff: (fixedBytes, isTerminal) => formatDiff(file, source, fixedBytes, isTerminal),
});
