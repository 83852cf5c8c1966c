import { sum } from '../edit.ts';
import type { PinyinErrorType } from './pinyin-errors.ts';

/** The contents of `confusion.json`. Characters are vocabulary ids. */
export interface ConfusionFile {
  /** How often each character occurs in the corpus. */
  frequencies: number[];
  /** Each character's readings, with the ratio of its occurrences that each has. */
  readings: [syllable: string, tone: number, ratio: number][][];
  /** For each syllable, the others that one error turns it into. */
  pinyinErrors: Record<string, Record<string, PinyinErrorType>>;
  /** Each character's look-alikes of higher id: the ids as deltas, and each similarity in percent. */
  shapes: { deltas: number[][]; percentages: number[][] };
  /** Errors in labelled text, as weighted counts. */
  observedErrors: [typed: number, intended: number, count: number][];
  /** The same with one neighbour, which stands before the error if `side` is -1 and after it if 1. */
  contextErrors: [typed: number, intended: number, side: number, neighbour: number, count: number][];
  /** Spellings that are accepted beside a recommended one, which has `intended` at `index`. */
  variants: [word: number[], index: number, intended: number][];
  /** Spellings that are well known to be wrong, each with the right one. */
  knownMisspellings: [wrong: number[], right: number[]][];
}

/** How a candidate is related to the typed character, as bit flags. */
export const Relation = { tone: 1, syllable: 2, otherReading: 4, fuzzy: 8, key: 16, letter: 32, shape: 64 } as const;

export interface Candidate {
  id: number;
  /** log P(this was typed | the candidate was intended). */
  prior: number;
  relations: number;
  /** How often labelled text had this very error. */
  errorCount: number;
}

export const MAX_CANDIDATES = 255;
/** The prior of a character that nothing in sound, shape or labelled text relates to the typed one. */
export const OUT_OF_SET_LOG_PRIOR = -14;

/** The probability that a character is mistyped, as the encoder's head assumes it. */
const ERROR_RATE = 0.03;
/** How errors divide between their causes. */
const CAUSE_RATIOS = { syllable: 0.68, fuzzy: 0.12, key: 0.07, letter: 0.04, shape: 0.09 };
/** Input methods offer common characters first, but writers also notice those more easily. */
const FREQUENCY_EXPONENT = 0.6;
const SAME_TONE_BOOST = 1.3;
/** How many observed errors of a character weigh as much as all that sound and shape predict. */
const SMOOTHING = 4;
/** Other writers make errors that ours did not, so a prediction never shrinks below this ratio. */
const MIN_PREDICTION_RATIO = 0.2;

type SoundCause = 'syllable' | PinyinErrorType;
type LookAlike = [id: number, similarity: number];
type Reading = { id: number; tone: number; ratio: number };

/** The relation is symmetric, so the file holds each pair once. */
function decodeShapes({ deltas, percentages }: ConfusionFile['shapes']): LookAlike[][] {
  const shapes = deltas.map((): LookAlike[] => []);
  deltas.forEach((row, id) => {
    let other = id;
    row.forEach((delta, column) => {
      shapes[id].push([(other += delta), percentages[id][column] / 100]);
      shapes[other].push([id, percentages[id][column] / 100]);
    });
  });
  return shapes;
}

const getContextKey = (typed: number, intended: number, side: number, neighbour: number): number =>
  side * ((typed * 2 ** 16 + intended) * 2 ** 16 + neighbour);

function append<K, V>(lists: Map<K, V[]>, key: K, value: V): void {
  if (!lists.get(key)?.push(value)) lists.set(key, [value]);
}

/** The noisy channel: which characters a writer may have intended, given the one typed. */
export class Confusion {
  readonly #file: ConfusionFile;
  readonly #readingsBySyllable = new Map<string, Reading[]>();
  readonly #observedErrors = new Map<number, [intended: number, count: number][]>();
  /** By syllable and cause, the weight of all the characters that it can be mistyped as. */
  readonly #normalizers = new Map<string, Record<SoundCause, number>>();
  /** The same for each character's look-alikes, once it is needed. */
  readonly #shapeNormalizers: Float64Array;
  readonly #candidateLimit: number;
  readonly #contextErrors: Map<number, number>;
  readonly #shapes: LookAlike[][];
  readonly #weights: Float64Array;
  readonly #errorsPerOccurrence: number;
  /** By first character. */
  readonly #knownMisspellings = new Map<number, ConfusionFile['knownMisspellings']>();
  readonly #candidates: Candidate[][] = [];
  /** Accumulators by id, which `#buildCandidates` reuses. */
  readonly #scratch: Record<'probabilities' | 'errorCounts' | 'rankScores', Float64Array> & { relations: Uint8Array };

  /** Only ids below `candidateLimit` are offered as candidates. */
  constructor(file: ConfusionFile, candidateLimit: number) {
    this.#candidateLimit = candidateLimit;
    this.#contextErrors = new Map(
      file.contextErrors.map(([typed, intended, side, neighbour, count]) => [
        getContextKey(typed, intended, side, neighbour),
        count,
      ]),
    );
    this.#file = file;
    const [probabilities, errorCounts, rankScores] = Array.from({ length: 3 }, () => new Float64Array(candidateLimit));
    this.#scratch = { probabilities, errorCounts, rankScores, relations: new Uint8Array(candidateLimit) };
    file.readings.forEach((readings, id) => {
      for (const [syllable, tone, ratio] of readings) append(this.#readingsBySyllable, syllable, { id, tone, ratio });
    });
    for (const [typed, intended, count] of file.observedErrors) append(this.#observedErrors, typed, [intended, count]);
    for (const entry of file.knownMisspellings) append(this.#knownMisspellings, entry[0][0], entry);
    this.#shapes = decodeShapes(file.shapes);
    this.#weights = Float64Array.from(file.frequencies, (_, id) => this.#getWeight(id));
    this.#shapeNormalizers = new Float64Array(file.frequencies.length);
    this.#errorsPerOccurrence = sum(file.observedErrors.map(([, , count]) => count)) / sum(file.frequencies);

    const weights = new Map(
      [...this.#readingsBySyllable].map(([syllable, readings]) => [
        syllable,
        sum(readings.map((r) => this.#getWeight(r.id, r.ratio))),
      ]),
    );
    for (const [syllable, weight] of weights) {
      const normalizers = { syllable: weight, fuzzy: 0, key: 0, letter: 0 };
      for (const [other, errorType] of Object.entries(file.pinyinErrors[syllable]))
        normalizers[errorType] += weights.get(other)!;
      this.#normalizers.set(syllable, normalizers);
    }
  }

  /** The likeliest characters behind `typed`, best first. Empty for anything but a Han character. */
  getCandidates(typed: number): readonly Candidate[] {
    return (this.#candidates[typed] ??= this.#buildCandidates(typed));
  }

  /** The same for one character, which may be outside the set. */
  getCandidate(typed: number, id: number): Candidate {
    const listed = this.getCandidates(typed).find((candidate) => candidate.id === id);
    return listed ?? { id, prior: OUT_OF_SET_LOG_PRIOR, relations: 0, errorCount: 0 };
  }

  /** The `Relation` flags between two characters; 0 if the set of `typed` lacks `id`. */
  getRelations(typed: number, id: number): number {
    return this.getCandidate(typed, id).relations;
  }

  getLookAlikes(id: number): readonly LookAlike[] {
    return this.#shapes[id];
  }

  /** How often labelled text had this very error after the same character, and before the same one. */
  getContextErrorCounts(ids: readonly number[], position: number, { id, errorCount }: Candidate): number[] {
    return [-1, 1].map(
      (side) =>
        errorCount && (this.#contextErrors.get(getContextKey(ids[position], id, side, ids[position + side])) ?? 0),
    );
  }

  /** Whether `intended` at `position` would only turn one accepted spelling into another. */
  isVariant(ids: readonly number[], position: number, intended: number): boolean {
    return this.#file.variants.some(
      ([word, index, recommended]) =>
        recommended === intended && word.every((id, i) => id === ids[position - index + i]),
    );
  }

  /** The known misspellings that begin at `start`. */
  findKnownMisspellings(ids: readonly number[], start: number): ConfusionFile['knownMisspellings'] {
    return (
      this.#knownMisspellings.get(ids[start])?.filter(([wrong]) => wrong.every((id, i) => id === ids[start + i])) ?? []
    );
  }

  #getWeight(id: number, ratio = 1): number {
    return (this.#file.frequencies[id] * ratio + 1) ** FREQUENCY_EXPONENT;
  }

  /** Calls `add` for every way in which sound or shape turns some character into `typed`. */
  #forEachCause(typed: number, add: (intended: number, probability: number, relation: number) => void): void {
    const [{ readings, pinyinErrors }, shapes] = [this.#file, this.#shapes];
    for (const [syllable, tone, ratio] of readings[typed]) {
      const weight = this.#getWeight(typed, ratio);
      const sources: [string, SoundCause][] = [[syllable, 'syllable'], ...Object.entries(pinyinErrors[syllable])];
      for (const [source, cause] of sources) {
        const probability = (CAUSE_RATIOS[cause] * weight) / this.#normalizers.get(source)![cause];
        const relation = Relation[cause];
        for (const intended of this.#readingsBySyllable.get(source)!) {
          const usual = Math.min(ratio, intended.ratio) > 0.2;
          if (usual && cause === 'syllable' && intended.tone === tone)
            add(intended.id, probability * intended.ratio * SAME_TONE_BOOST, Relation.tone);
          else if (usual || cause === 'fuzzy') add(intended.id, probability * intended.ratio, relation);
          else if (cause === 'syllable') add(intended.id, probability * intended.ratio, Relation.otherReading);
        }
      }
    }
    for (const [intended, similarity] of shapes[typed]) {
      this.#shapeNormalizers[intended] ||= shapes[intended].reduce(
        (total, shape) => total + shape[1] * this.#weights[shape[0]],
        0,
      );
      add(
        intended,
        (CAUSE_RATIOS.shape * similarity * this.#weights[typed]) / this.#shapeNormalizers[intended],
        Relation.shape,
      );
    }
  }

  #buildCandidates(typed: number): Candidate[] {
    const { probabilities, relations, errorCounts, rankScores } = this.#scratch;
    const ids: number[] = [];
    const add = (id: number, probability: number, relation: number): void => {
      if (id === typed || id >= this.#candidateLimit) return;
      if (!relations[id] && !errorCounts[id]) ids.push(id);
      probabilities[id] += probability;
      relations[id] |= relation;
    };
    for (const [intended, errorCount] of this.#observedErrors.get(typed) ?? []) {
      add(intended, 0, 0);
      errorCounts[intended] = errorCount;
    }
    this.#forEachCause(typed, add);

    for (const id of ids) {
      // Observed against expected errors, so an error-prone character gains a higher rate too.
      const rate =
        (errorCounts[id] + SMOOTHING * probabilities[id]) /
        (this.#file.frequencies[id] * this.#errorsPerOccurrence + SMOOTHING);
      probabilities[id] = ERROR_RATE * Math.max(rate, MIN_PREDICTION_RATIO * probabilities[id]);
      rankScores[id] = probabilities[id] * this.#weights[id];
    }
    const candidates = ids
      .sort((a, b) => rankScores[b] - rankScores[a])
      .slice(0, MAX_CANDIDATES)
      .map((id) => ({ id, prior: Math.log(probabilities[id]), relations: relations[id], errorCount: errorCounts[id] }));
    for (const values of [probabilities, relations, errorCounts]) values.fill(0);
    return candidates;
  }
}
