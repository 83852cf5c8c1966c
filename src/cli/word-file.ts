import { formatParagraphLocation, readWordFile } from './docx.ts';
import type { FixWriter, SourceFile } from './source-file.ts';

/** Fixes are written as tracked changes. With `addsComments`, each finding that is not fixed gets a Word comment. */
export async function openWordFile(file: string, addsComments = false): Promise<SourceFile> {
  const document = await readWordFile(file);
  const { bytes, text } = document;
  const writer: FixWriter = {
    createFix(finding, suggestion) {
      const replacement = document.createReplacement(finding, suggestion);
      return replacement ? { status: 'fixed', suggestion, replacement } : { status: 'unsupported' };
    },
    applyFixes: (findings, fixes) =>
      document.createOutput(
        fixes.flatMap(({ replacement }) => replacement ?? []),
        addsComments ? findings.filter((_, index) => !fixes[index]?.replacement) : [],
      ),
  };
  return {
    file,
    bytes,
    text,
    format: 'plain',
    acceptsComments: true,
    getParagraph(finding) {
      const location = document.locateSpan(finding);
      return { ...location, label: formatParagraphLocation(location) };
    },
    loadFixWriter: () => Promise.resolve(writer),
  };
}
