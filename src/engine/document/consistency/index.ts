import type { Finding } from '../../../core/finding.ts';
import { removeOverlaps, type Span } from '../../../core/span.ts';
import type { Tables } from '../../../scorers/tables.ts';
import { loadPronouncer } from '../../../text/pronounce.ts';
import type { Document } from '../../passage.ts';
import type { DocumentIds, Inconsistency } from './inconsistency.ts';
import { findMisspeltNames } from './names.ts';
import { findMixedVariants } from './variants.ts';

/** Only the writer knows which spelling is meant, so this is too little for an unattended fix. */
const PROBABILITY = 0.85;

/** The scored passages' tokens, at their offsets in the document. */
function assembleIds({ text, sentences, scores }: Required<Document>): DocumentIds {
  const ids = new Uint16Array(text.length);
  for (const { passages } of sentences) {
    for (const passage of passages) {
      const passageIds = scores.get(passage.text)?.idsByOffset;
      if (passageIds)
        ids.set(passageIds.subarray(passage.core.start, passage.core.end), passage.start + passage.core.start);
    }
  }
  return ids;
}

/**
 * The spellings that depart from the document's usual one, in order. One whose usual spelling `isFlagged` is left out,
 * because the two fixes would undo each other.
 */
export async function findInconsistencies(
  document: Required<Document>,
  tables: Tables,
  isFlagged: (span: Span) => boolean,
): Promise<Finding[]> {
  if (document.sentences.length < 2) return [];
  const [ids, { text }] = [assembleIds(document), document];
  const inconsistencies = [...findMixedVariants(ids, tables), ...findMisspeltNames(ids, tables)];
  if (inconsistencies.length === 0) return [];
  const pronounce = await loadPronouncer();

  const describe = ({ start, end, usualStart, usualCount }: Inconsistency): Finding[] => {
    const usualIds = [...ids.subarray(usualStart, usualStart + end - start)];
    const differs = (id: number, i: number): boolean => id !== ids[start + i];
    const [from, to] = [usualIds.findIndex(differs), usualIds.findLastIndex(differs) + 1];
    if (isFlagged({ start: usualStart + from, end: usualStart + to })) return [];
    const [typed, usual] = [start, usualStart].map((offset) => text.slice(offset, offset + end - start));
    const suggestion = {
      text: usual.slice(from, to),
      probability: PROBABILITY,
      reason: 'consistency',
      word: {
        before: typed.slice(0, from),
        after: typed.slice(to),
        pinyin: pronounce(tables.vocabulary.decode(usualIds)),
      },
      explanation: { kind: 'usual-spelling', spelling: usual, count: usualCount },
    } as const;
    return [
      {
        start: start + from,
        end: start + to,
        text: typed.slice(from, to),
        confidence: PROBABILITY,
        suggestions: [suggestion],
      },
    ];
  };
  return removeOverlaps(inconsistencies.flatMap(describe).sort((a, b) => a.start - b.start || b.end - a.end));
}
