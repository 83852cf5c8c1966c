// Turns a correction of tokens into a finding in the text.
import { Relation } from '../scorers/confusion/confusion.ts';
import type { Correction, Edit } from '../scorers/edit.ts';
import type { Tables } from '../scorers/tables.ts';
import { compareSounds, loadPronouncer } from '../text/pronounce.ts';
import type { NormalizedText } from '../text/script.ts';
import type { Span } from '../core/span.ts';
import { isHan } from '../text/tokens.ts';
import type { Finding, Reason, Suggestion } from '../core/finding.ts';
import { explainGrammar, explainShape } from './document/explanation.ts';

/** A finding before the threshold is applied. Offsets count from the passage's start. */
export interface CandidateFinding extends Finding {
  /** The tokens that change. It is empty for an insertion. */
  edit: Span;
  /** As typed, the finding's characters before and after `edit`. Every suggestion repeats them. */
  anchor: { before: string; after: string };
  /** For each suggestion, the Simplified characters that replace `edit`. */
  replacements: string[][];
  /** As typed, the word that the first suggestion would make; failing one, the finding with its neighbours. */
  word: string;
}

export const MAX_SUGGESTION_COUNT = 5;
/** A suggestion less probable than this ratio of the first is noise. */
const MIN_PROBABILITY_RATIO = 0.001;
const PHONETIC_RELATIONS = Relation.tone | Relation.syllable | Relation.fuzzy;
const REASONS = { insert: 'missing', delete: 'extra', swap: 'order' } as const;

/** Whether both are particles or both are pronouns: a choice of grammar, not of sound. */
export const isGrammaticalChoice = (typed: string, intended: string): boolean =>
  ['的地得', '他她它'].some((group) => group.includes(typed) && group.includes(intended));

function getReason({ kind, start, replacement }: Edit, ids: number[], { vocabulary, confusion }: Tables): Reason {
  if (kind !== 'replace') return REASONS[kind];
  const relations = confusion.getRelations(ids[start], replacement[0]);
  if (relations === 0 || isGrammaticalChoice(vocabulary.tokens[ids[start]], vocabulary.tokens[replacement[0]]))
    return 'usage';
  return relations & Relation.shape && !(relations & PHONETIC_RELATIONS) ? 'shape' : 'sound';
}

/** `typed` and the suggestion are Simplified. */
async function explainReplacement(
  typed: string[],
  { text, reason, word }: Suggestion,
): Promise<Suggestion['explanation']> {
  if (reason === 'shape') return explainShape(typed.join(''), text);
  const offset = [...word.before].length;
  const syllables = word.pinyin.split(' ').slice(offset, offset + typed.length);
  return explainGrammar(typed.join(''), text) ?? (reason === 'sound' ? compareSounds(typed, syllables) : undefined);
}

/** Whether token `index` and the next are adjacent in the source text. */
export const areTokensAdjacent = ({ typed, offsets }: NormalizedText, index: number): boolean =>
  offsets[index] + typed[index]?.length === offsets[index + 1];

/** Describes the word that `span` is part of, once `characters` replace it. */
export async function describeWord(
  { typed, simplified }: NormalizedText,
  span: Span,
  characters: string[],
  { vocabulary, lexicon }: Tables,
): Promise<Suggestion['word']> {
  const corrected = simplified.toSpliced(span.start, span.end - span.start, ...characters);
  const word = lexicon.findWordAt(vocabulary.getIds(corrected), span.start);
  const suffixLength = Math.max(0, word.end - span.start - characters.length);
  return {
    before: typed.slice(word.start, span.start).join(''),
    after: typed.slice(span.end, span.end + suffixLength).join(''),
    pinyin: (await loadPronouncer())(
      corrected.slice(word.start, span.start + characters.length + suffixLength).join(''),
    ),
  };
}

/**
 * A finding is never empty on either side, so an insertion or a deletion is widened to what it repeats, to its
 * word, or to one neighbour. Returns undefined if it has no Han neighbour within `bounds`.
 */
function findAnchoredSpan(
  edit: Edit,
  normalized: NormalizedText,
  ids: number[],
  bounds: Span,
  tables: Tables,
): Span | undefined {
  const { start, end, replacement } = edit;
  if (edit.kind === 'replace' || edit.kind === 'swap') return edit;
  const isUsable = (index: number): boolean =>
    index >= bounds.start && index < bounds.end && isHan(normalized.typed[index]);
  const isValid = (span: Span): boolean => {
    const indices = Array.from({ length: span.end - span.start }, (_, i) => span.start + i);
    const isContiguous = indices.slice(0, -1).every((index) => areTokensAdjacent(normalized, index));
    return (
      indices.length > end - start && span.start <= start && span.end >= end && indices.every(isUsable) && isContiguous
    );
  };

  const length = end - start;
  const repeats = (offset: number): boolean => ids.slice(start, end).every((id, i) => id === ids[start + i + offset]);
  const word = tables.lexicon.findWordAt(
    ids.toSpliced(start, length, ...replacement),
    length > 0 ? Math.max(0, start - 1) : start,
  );
  const wordSpan = { start: word.start, end: word.end + length - replacement.length };
  return [
    ...(repeats(-length) ? [{ start: start - length, end }] : []),
    ...(repeats(length) ? [{ start, end: end + length }] : []),
    wordSpan,
    { start: start - 1, end },
    { start, end: end + 1 },
  ].find(isValid);
}

/** `span` holds the finding's tokens, of which `edit` change. */
export function createCandidateFinding(
  { typed, offsets }: NormalizedText,
  span: Span,
  fields: Pick<CandidateFinding, 'edit' | 'replacements' | 'confidence' | 'suggestions'>,
): CandidateFinding {
  const join = (start: number, end: number): string => typed.slice(Math.max(0, start), end).join('');
  const [text, start] = [join(span.start, span.end), offsets[span.start]];
  const { before, after } = fields.suggestions[0].word;
  const word =
    before || after || span.end > span.start + 1 ? before + text + after : join(span.start - 1, span.end + 1);
  const anchor = { before: join(span.start, fields.edit.start), after: join(fields.edit.end, span.end) };
  return { ...fields, start, end: start + text.length, text, anchor, word };
}

/** `corrections` are in order and do not overlap. Nor do the findings. */
export async function describeCorrections(
  corrections: Correction[],
  normalized: NormalizedText,
  ids: number[],
  tables: Tables,
): Promise<CandidateFinding[]> {
  const { typed, simplified } = normalized;
  const findings: CandidateFinding[] = [];
  let previousEnd = 0;
  for (const [index, { alternatives, confidence }] of corrections.entries()) {
    const [best] = alternatives;
    const bounds = { start: previousEnd, end: corrections.at(index + 1)?.alternatives[0].start ?? ids.length };
    const span = findAnchoredSpan(best, normalized, ids, bounds, tables);
    if (!span) continue;
    previousEnd = span.end;

    const edits = alternatives
      .slice(0, MAX_SUGGESTION_COUNT)
      .filter(({ probability }) => probability >= MIN_PROBABILITY_RATIO * best.probability);
    const replacements = edits.map(({ replacement }) => replacement.map((id) => tables.vocabulary.tokens[id]));
    const splice = (tokens: string[], characters: string[]): string[] => [
      ...tokens.slice(span.start, best.start),
      ...characters,
      ...tokens.slice(best.end, span.end),
    ];
    const suggestions = edits.map(async (edit, rank): Promise<Suggestion> => {
      // A swap keeps the writer's own forms of its characters.
      const characters = edit.kind === 'swap' ? typed.slice(edit.start, edit.end).reverse() : replacements[rank];
      const suggestion = {
        text: splice(typed, characters).join(''),
        probability: edit.probability,
        reason: getReason(edit, ids, tables),
        word: await describeWord(normalized, span, splice(simplified, replacements[rank]), tables),
      };
      const explanation =
        edit.kind === 'replace' && (await explainReplacement(simplified.slice(edit.start, edit.end), suggestion));
      return explanation ? { ...suggestion, explanation } : suggestion;
    });
    const edit = { start: best.start, end: best.end };
    findings.push(
      createCandidateFinding(normalized, span, {
        edit,
        replacements,
        confidence,
        suggestions: await Promise.all(suggestions),
      }),
    );
  }
  return findings;
}
