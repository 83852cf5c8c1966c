import type { Finding, Suggestion } from '../../core/api.ts';
import type { FormatSuggestionFields } from '../../core/format.ts';
import { diffText, type TextChange } from '../../core/text-diff.ts';
import { strings } from '../language/language.ts';

/** The text of a finding or a suggestion, without the markup and escapes of its format. */
export const getProse = ({ text, prose }: { text: string } & FormatSuggestionFields): string => prose ?? text;

export const diffProse = (finding: Finding, suggestion: Suggestion): TextChange =>
  diffText(getProse(finding), getProse(suggestion));

/** An insertion, a deletion or a replacement, as a phrase for the user. */
export function describeEdit(removed: string, inserted: string): string {
  if (removed === '') return strings.change.insert(inserted);
  return inserted === '' ? strings.change.delete(removed) : strings.change.replace(removed, inserted);
}

export function describeChange(finding: Finding, suggestion: Suggestion): string {
  const { removed, inserted } = diffProse(finding, suggestion);
  return describeEdit(removed, inserted);
}
