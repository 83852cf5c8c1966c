export const FORMAT_NAMES = ['plain', 'markdown', 'html', 'json', 'yaml', 'po', 'srt', 'vtt', 'ass'] as const;

/** The syntax of a text, which decides what is prose. */
export type FormatName = (typeof FORMAT_NAMES)[number];

/** What a format adds to a finding. */
export interface FormatFindingFields {
  /** `text` without its markup and escapes. Set only if the two differ. */
  prose?: string;
  /** The start time of the subtitle cue, as the source writes it. */
  time?: string;
}

/** What a format adds to a suggestion. */
export type FormatSuggestionFields = Pick<FormatFindingFields, 'prose'>;
