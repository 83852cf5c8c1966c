import { ZhubiError } from './errors.ts';
import { ACCENTS, type Accent } from './explanation.ts';
import type { Finding, Suggestion } from './finding.ts';
import { diffText } from './text-diff.ts';

/** How often the writer accepted and ignored one edit. */
export interface EditCount {
  /** The characters that the edit removes. Empty for an insertion. */
  typed: string;
  /** The characters that it inserts. Empty for a deletion. */
  intended: string;
  accepted: number;
  ignored: number;
  /** Set if the two sides differ only by this merger. */
  accent?: Accent;
}

/** Counts of a writer's decisions. It is plain JSON data, and holds no sentences. */
export interface Profile {
  version: 1;
  /** Least recently decided first. */
  edits: EditCount[];
}

const MAX_EDIT_COUNT = 500;
/** In UTF-16 units, for each side. A longer edit would store a fragment of the text. */
const MAX_EDIT_LENGTH = 4;
const MAX_DECISION_COUNT = 9999;
/** One accepted edit is no evidence of an accent. */
const MIN_ACCENT_EDIT_COUNT = 2;

export const createProfile = (): Profile => ({ version: 1, edits: [] });

function recordDecision(
  profile: Profile,
  { text }: Finding,
  suggestion: Suggestion,
  decision: 'accepted' | 'ignored',
): Profile {
  const { removed: typed, inserted: intended } = diffText(text, suggestion.text);
  const { reason, explanation } = suggestion;
  if (reason === 'dictionary' || typed === intended || Math.max(typed.length, intended.length) > MAX_EDIT_LENGTH) {
    return profile;
  }
  const previous = profile.edits.find((edit) => edit.typed === typed && edit.intended === intended);
  const accent = explanation?.kind === 'similar-sound' ? explanation.accent : undefined;
  const edit = { typed, intended, accepted: 0, ignored: 0, ...previous, ...(accent && { accent }) };
  edit[decision] = Math.min(MAX_DECISION_COUNT, edit[decision] + 1);
  return { version: 1, edits: [...profile.edits.filter((other) => other !== previous), edit].slice(-MAX_EDIT_COUNT) };
}

/** Returns a profile in which the writer has applied `suggestion` once more. `profile` is not changed. */
export const recordAccepted = (profile: Profile, finding: Finding, suggestion = finding.suggestions[0]): Profile =>
  recordDecision(profile, finding, suggestion, 'accepted');

/** Returns a profile in which the writer has ignored the first suggestion once more. `profile` is not changed. */
export const recordIgnored = (profile: Profile, finding: Finding): Profile =>
  recordDecision(profile, finding, finding.suggestions[0], 'ignored');

/** The edits that were accepted more often than ignored, most often accepted first. */
export const listUsualErrors = ({ edits }: Profile): EditCount[] =>
  edits.filter(({ accepted, ignored }) => accepted > ignored).sort((a, b) => b.accepted - a.accepted);

/** The accents that several different usual errors share, with the number of those errors, highest first. */
export const listUsualAccents = (profile: Profile): { accent: Accent; editCount: number }[] =>
  [...Map.groupBy(listUsualErrors(profile), ({ accent }) => accent)]
    .flatMap(([accent, { length }]) =>
      accent && length >= MIN_ACCENT_EDIT_COUNT ? [{ accent, editCount: length }] : [],
    )
    .sort((a, b) => b.editCount - a.editCount);

const createProfileError = (problem: string): ZhubiError =>
  new ZhubiError('option', `"profile" is invalid: ${problem}. Use createProfile(), or a profile that zhubi returned.`);

function parseEditCount(value: unknown, index: number): EditCount {
  const { typed, intended, accepted, ignored, accent } = (value ?? {}) as EditCount;
  if (![typed, intended].every((side) => typeof side === 'string' && side.length <= MAX_EDIT_LENGTH)) {
    throw createProfileError(`edits[${index}] needs "typed" and "intended" of at most ${MAX_EDIT_LENGTH} characters`);
  }
  if (![accepted, ignored].every((count) => Number.isInteger(count) && count >= 0 && count <= MAX_DECISION_COUNT)) {
    throw createProfileError(`edits[${index}] needs integers "accepted" and "ignored" from 0 to ${MAX_DECISION_COUNT}`);
  }
  if (accent !== undefined && !ACCENTS.includes(accent)) {
    throw createProfileError(`edits[${index}].accent is not one of: ${ACCENTS.join(', ')}`);
  }
  return { typed, intended, accepted, ignored, ...(accent && { accent }) };
}

/** Validates stored or imported data, and returns a copy with only the known fields. Throws an `option` error. */
export function parseProfile(value: unknown): Profile {
  const { version, edits } = (value ?? {}) as Profile;
  if (version !== 1) throw createProfileError('"version" is not 1');
  if (!Array.isArray(edits) || edits.length > MAX_EDIT_COUNT) {
    throw createProfileError(`"edits" is not a list of at most ${MAX_EDIT_COUNT} items`);
  }
  return { version, edits: Array.from(edits, parseEditCount) };
}
