// Adjusts the odds of each edit by the writer's past decisions.
import type { Accent } from '../../core/explanation.ts';
import type { Finding } from '../../core/finding.ts';
import { listUsualAccents, type EditCount, type Profile } from '../../core/profile.ts';
import { diffText } from '../../core/text-diff.ts';
import { sum, type Correction } from '../../scorers/edit.ts';
import type { Tables } from '../../scorers/tables.ts';
import { compareSounds, loadPronouncer } from '../../text/pronounce.ts';
import { normalizeText } from '../../text/script.ts';
import { describeCorrections } from '../candidate-finding.ts';
import type { ScoredPassage } from '../passage.ts';

/** What each accepted fix adds to the factor on its edit's odds, and each further edit to that of its accent. */
const [ACCEPTED_WEIGHT, ACCENT_WEIGHT] = [10, 2];
/** How many accepted fixes one ignored finding cancels. Beyond those, each divides the odds by `IGNORED_DIVISOR`. */
const [IGNORED_WEIGHT, IGNORED_DIVISOR] = [2, 3];
const [MIN_FACTOR, MAX_FACTOR] = [1e-4, 50];
/** The less often an accepted fix is a new one, the less probable a new edit is. Its odds keep at least this ratio. */
const MIN_NOVELTY = 0.85;
/** The profile starts as if this many different fixes had been accepted. */
const NOVELTY_SMOOTHING = 10;
/** A profile alone never makes a suggestion probable enough for an unattended fix. */
const MAX_RAISED_PROBABILITY = 0.94;
/** A rule's finding has no odds to weigh, so it is dropped below this factor: once it is ignored three times. */
const MIN_RULE_FACTOR = IGNORED_DIVISOR ** -2.5;

function getOddsFactor({ accepted, ignored }: Pick<EditCount, 'accepted' | 'ignored'>): number {
  const balance = accepted - IGNORED_WEIGHT * ignored;
  if (balance > 0) return Math.min(MAX_FACTOR, 1 + ACCEPTED_WEIGHT * balance);
  return Math.max(MIN_FACTOR, IGNORED_DIVISOR ** Math.min(0, (accepted - ignored) / (1 + accepted)));
}

function getEditKey(typed: string, intended: string): string {
  const { removed, inserted } = diffText(typed, intended);
  return `${removed}→${inserted}`;
}

/** Multiplies the odds of each alternative by its factor. */
function reweightCorrection({ alternatives, confidence }: Correction, factors: number[]): Correction {
  const change = sum(alternatives.map(({ probability }, i) => probability * (factors[i] - 1)));
  const reweighted = alternatives.map((edit, i) => ({
    ...edit,
    probability: Math.min(
      (edit.probability * factors[i]) / (1 + change),
      Math.max(edit.probability, MAX_RAISED_PROBABILITY),
    ),
  }));
  return {
    alternatives: reweighted.sort((a, b) => b.probability - a.probability),
    confidence: Math.min(1, Math.max(reweighted[0].probability, (confidence + change) / (1 + change))),
  };
}

interface PassageEdits {
  /** For each alternative of each correction. */
  keys: string[][];
  /** The same, once a profile has an accent. */
  accents?: (Accent | undefined)[][];
  /** The last result, and the factors and threshold that gave it. */
  cached?: { signature: string; passage: ScoredPassage };
}
const passageEdits = new WeakMap<ScoredPassage, PassageEdits>();

/** One profile, ready to apply. Its edits count in both scripts. */
export class Personalization {
  readonly #tables: Tables;
  readonly #factors: Map<string, number>;
  readonly #accentFactors: Map<Accent | undefined, number>;
  /** By the keys as the writer typed them. */
  readonly #suppressed: Set<string>;
  readonly #novelty: number;

  private constructor(profile: Profile, factors: Map<string, number>, tables: Tables) {
    this.#tables = tables;
    this.#factors = factors;
    const counts = profile.edits.map(({ accepted }) => accepted).filter(Boolean);
    this.#novelty = Math.max(MIN_NOVELTY, (counts.length + NOVELTY_SMOOTHING) / (sum(counts) + NOVELTY_SMOOTHING));
    this.#accentFactors = new Map(
      listUsualAccents(profile).map(({ accent, editCount }) => [
        accent,
        Math.min(MAX_FACTOR, 1 + ACCENT_WEIGHT * (editCount - 1)),
      ]),
    );
    this.#suppressed = new Set(
      profile.edits
        .filter((edit) => getOddsFactor(edit) < MIN_RULE_FACTOR)
        .map(({ typed, intended }) => getEditKey(typed, intended)),
    );
  }

  static async create(profile: Profile, tables: Tables): Promise<Personalization> {
    const simplify = async (text: string): Promise<string> =>
      (await normalizeText(text, tables.vocabulary)).simplified.join('');
    const counts = new Map<string, Pick<EditCount, 'accepted' | 'ignored'>>();
    for (const { typed, intended, accepted, ignored } of profile.edits) {
      const key = getEditKey(await simplify(typed), await simplify(intended));
      const previous = counts.get(key) ?? { accepted: 0, ignored: 0 };
      counts.set(key, { accepted: previous.accepted + accepted, ignored: previous.ignored + ignored });
    }
    return new Personalization(
      profile,
      new Map([...counts].map(([key, count]) => [key, getOddsFactor(count)])),
      tables,
    );
  }

  /** A writer who mostly repeats known errors gets a slightly higher threshold, which those errors still pass. */
  adjustThreshold(threshold: number): number {
    return threshold / (threshold + (1 - threshold) * this.#novelty);
  }

  /** Whether the writer keeps ignoring the first suggestion of a rule's finding. */
  isSuppressed({ text, suggestions }: Finding): boolean {
    return this.#suppressed.has(getEditKey(text, suggestions[0].text));
  }

  /** Returns `passage` itself if the profile has none of its edits, or else a copy with the candidates that reach `threshold`. */
  async personalizePassage(passage: ScoredPassage, threshold: number): Promise<ScoredPassage> {
    if (passage.corrections.length === 0) return passage;
    const { vocabulary } = this.#tables;
    const edits = passageEdits.get(passage) ?? {
      keys: passage.corrections.map(({ typedIds, alternatives }) =>
        alternatives.map(({ replacement }) => getEditKey(vocabulary.decode(typedIds), vocabulary.decode(replacement))),
      ),
    };
    passageEdits.set(passage, edits);
    if (this.#accentFactors.size > 0) edits.accents ??= await findAccents(edits.keys);
    const factors = edits.keys.map((keys, i) =>
      keys.map((key, rank) => this.#factors.get(key) ?? this.#accentFactors.get(edits.accents?.[i][rank]) ?? 1),
    );
    if (factors.every((row) => row.every((factor) => factor === 1))) return passage;

    const signature = `${threshold} ${factors.join()}`;
    if (edits.cached?.signature === signature) return edits.cached.passage;
    const corrections = passage.corrections
      .map((correction, i) => reweightCorrection(correction, factors[i]))
      .filter(({ alternatives }) => alternatives[0].probability >= threshold);
    const normalized = await normalizeText(passage.text, vocabulary);
    const candidates = await describeCorrections(
      corrections,
      normalized,
      vocabulary.getIds(normalized.simplified),
      this.#tables,
    );
    edits.cached = { signature, passage: { ...passage, candidates } };
    return edits.cached.passage;
  }
}

async function findAccents(keys: string[][]): Promise<(Accent | undefined)[][]> {
  const pronounce = await loadPronouncer();
  const findAccent = async (key: string): Promise<Accent | undefined> => {
    const [typed, intended] = key.split('→');
    if (typed.length !== 1 || intended.length !== 1) return undefined;
    const explanation = await compareSounds([typed], [pronounce(intended)]);
    return explanation.kind === 'similar-sound' ? explanation.accent : undefined;
  };
  return Promise.all(keys.map((row) => Promise.all(row.map(findAccent))));
}
