// The profile that the checker receives. An ignored finding counts only from the next draft or page load on: otherwise
// like findings would vanish unseen during a review, and undo could not bring the ignored one back.
import type { Finding } from '../../core/finding.ts';
import { createProfile, recordIgnored, type EditCount, type Profile } from '../../core/profile.ts';
import { check } from '../page.ts';

let fullProfile = createProfile();
let deferredDecisions = createProfile();

const getEditKey = ({ typed, intended }: EditCount): string => `${typed}→${intended}`;

/** The order of `edits` does not affect a check. */
const serializeEdits = (edits: readonly EditCount[]): string =>
  edits
    .map((edit) => [getEditKey(edit), edit.accepted, edit.ignored, edit.accent].join())
    .sort()
    .join('\n');

export function setActiveProfile(profile: Profile): void {
  fullProfile = profile;
  const countByEdit = new Map(deferredDecisions.edits.map((edit) => [getEditKey(edit), edit.ignored]));
  const edits = profile.edits
    .map((edit) => ({
      ...edit,
      ignored: Math.max(0, edit.ignored - (countByEdit.get(getEditKey(edit)) ?? 0)),
    }))
    .filter(({ accepted, ignored }) => accepted + ignored > 0);
  // A new profile starts a check.
  if (serializeEdits(edits) !== serializeEdits(check.profile?.edits ?? [])) check.profile = { ...profile, edits };
}

/** Call it before the decision is recorded in the profile. */
export function deferIgnoredFinding(finding: Finding): void {
  deferredDecisions = recordIgnored(deferredDecisions, finding);
}

export function applyDeferredDecisions(): void {
  deferredDecisions = createProfile();
  setActiveProfile(fullProfile);
}
