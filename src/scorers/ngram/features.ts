import { Relation, type Candidate } from '../confusion/confusion.ts';
import type { Choice, Proposal, Ranker } from '../ranker.ts';
import type { Tables } from '../tables.ts';

/** How many candidates get a full n-gram score, and how many of those reach the ranker. */
const [SHORTLIST_LENGTH, RANKED_COUNT] = [12, 8];
/** A candidate whose n-gram log-odds are lower than this is not worth ranking. */
const MIN_LOG_ODDS = -10;

/** Most labelled sets count an error as a fraction, and having been seen at all matters most. */
const ERROR_COUNT_SCALE = 8;

const PARTICLES = '的地得';
const PRONOUNS = '他她它';
const RELATIONS = Object.values(Relation);

/** Whether both are particles and whether both are pronouns: choices of grammar, not of sound. */
export const getUsageFlags = (typed: string, intended: string): boolean[] =>
  [PARTICLES, PRONOUNS].map((group) => group.includes(typed) && group.includes(intended));

/** The n-gram and lexicon features of each replacement in one encoded sentence. */
export class NgramFeatures {
  readonly tables: Tables;
  /** Changed for a moment while a candidate is tried. */
  readonly #ids: number[];
  readonly #likelihoods: number[];
  readonly #shortlists: { candidate: Candidate; logOdds: number }[][];
  readonly #typedFeatures: number[][] = [];

  constructor(tables: Tables, ids: readonly number[]) {
    this.tables = tables;
    this.#ids = [...ids];
    this.#likelihoods = ids.map((_, position) => tables.ngrams.computeLogLikelihood(ids, position));
    this.#shortlists = ids.map((_, position) => this.#createShortlist(position));
  }

  /** The n-gram model's own best candidates at each position. */
  listProposals(): Proposal[][] {
    return this.#shortlists.map((shortlist, position) =>
      shortlist.map(({ candidate }) => ({ candidate, features: this.computeFeatures(position, candidate) })),
    );
  }

  /** A character that the encoder lacks is usually in a name, so only a known word may replace it. */
  isAllowed(position: number, { id }: Candidate): boolean {
    const { vocabulary, lexicon } = this.tables;
    return (
      this.#ids[position] < vocabulary.embeddedCount ||
      lexicon.findWordAt(this.#ids.with(position, id), position).logCount > 0
    );
  }

  computeFeatures(position: number, candidate: Candidate): number[] {
    const { vocabulary, confusion } = this.tables;
    const typed = this.#ids[position];
    const logOdds = this.#computeLogOdds(position, candidate);
    const bestAlternative = this.#shortlists[position].find((other) => other.candidate.id !== candidate.id);
    this.#typedFeatures[position] ??= [
      ...this.#describeToken(position),
      ...this.tables.ngrams.countContexts(this.#ids, position),
      ...[-2, -1, 1, 2].map((step) => this.#shortlists[position + step]?.[0]?.logOdds ?? MIN_LOG_ODDS),
      ...[-1, 1].map((step) => Number(vocabulary.syllables[this.#ids[position + step]] > 0)),
      this.#likelihoods[position],
    ];
    this.#ids[position] = candidate.id;
    const fit = this.#describeToken(position);
    this.#ids[position] = typed;
    return [
      logOdds / 2, // the n-gram model is overconfident
      bestAlternative?.logOdds ?? MIN_LOG_ODDS,
      candidate.prior,
      ...[candidate.errorCount, ...confusion.getContextErrorCounts(this.#ids, position, candidate)].map((errorCount) =>
        Math.log1p(ERROR_COUNT_SCALE * errorCount),
      ),
      ...RELATIONS.map((relation) => Number((candidate.relations & relation) > 0)),
      ...getUsageFlags(vocabulary.tokens[typed], vocabulary.tokens[candidate.id]).map(Number),
      // Which particle is typed for which matters: writers mostly overuse the first.
      ...[typed, candidate.id].flatMap((id) =>
        [...PARTICLES].map((particle) => Number(vocabulary.tokens[id] === particle)),
      ),
      ...fit,
      ...this.#typedFeatures[position],
    ];
  }

  /** The features of the token now at `position`: its n-gram counts, and the word that contains it. */
  #describeToken(position: number): number[] {
    const { start, end, logCount } = this.tables.lexicon.findWordAt(this.#ids, position);
    return [...this.tables.ngrams.countWindows(this.#ids, position), end - start, logCount];
  }

  #computeLogOdds(position: number, { id, prior }: Candidate): number {
    const typed = this.#ids[position];
    this.#ids[position] = id;
    const likelihood = this.tables.ngrams.computeLogLikelihood(this.#ids, position);
    this.#ids[position] = typed;
    return likelihood - this.#likelihoods[position] + prior;
  }

  #createShortlist(position: number): { candidate: Candidate; logOdds: number }[] {
    const { confusion, ngrams } = this.tables;
    const ids = this.#ids;
    return ngrams
      .shortlistBetween(ids[position - 1], confusion.getCandidates(ids[position]), ids[position + 1], SHORTLIST_LENGTH)
      .map((candidate) => ({ candidate, logOdds: this.#computeLogOdds(position, candidate) }))
      .filter(({ candidate, logOdds }) => logOdds > MIN_LOG_ODDS && this.isAllowed(position, candidate))
      .sort((a, b) => b.logOdds - a.logOdds)
      .slice(0, RANKED_COUNT);
  }
}

/** A sentence, with the n-gram ranker's choices at each position. */
export interface NgramResult {
  ids: number[];
  ngramFeatures: NgramFeatures;
  ngramChoices: Choice[][];
}

export function scoreByNgrams(ids: number[], tables: Tables, ranker: Ranker): NgramResult {
  const ngramFeatures = new NgramFeatures(tables, ids);
  return { ids, ngramFeatures, ngramChoices: ngramFeatures.listProposals().map((proposals) => ranker.rank(proposals)) };
}

export async function scoreAllByNgrams(
  sentences: number[][],
  tables: Tables,
  ranker: Ranker,
  yieldToEventLoop: () => Promise<void>,
): Promise<NgramResult[]> {
  const ngramResults: NgramResult[] = [];
  for (const ids of sentences) {
    await yieldToEventLoop();
    ngramResults.push(scoreByNgrams(ids, tables, ranker));
  }
  return ngramResults;
}
