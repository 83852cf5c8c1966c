import { findOverlapping, overlay, removeOverlaps, shiftSpan, type Span } from '../../core/span.ts';
import type { CheckOptions } from '../../core/api.ts';
import type { Finding } from '../../core/finding.ts';
import type { Document, ScoredPassage } from '../passage.ts';
import type { Tables } from '../../scorers/tables.ts';
import { findInconsistencies } from './consistency/index.ts';
import type { Dictionary } from './dictionary.ts';
import { createRepetitionPenalty } from './repeated-spellings.ts';
import type { DictionaryMatcher } from './dictionary-matcher.ts';
import { Personalization } from './personalization.ts';
import { findPunctuationErrors } from './punctuation/index.ts';
import { createScriptConverter } from './script-detection.ts';

/** What one checker adds to the model that it shares with others. */
export interface Preferences extends Pick<CheckOptions, 'rules' | 'profile'> {
  threshold: number;
  dictionary: Dictionary;
  dictionaryMatcher: DictionaryMatcher;
}

/** The public fields, sharing nothing with the cache: callers may change what they get. */
const copyFinding = ({ start, end, text, confidence, suggestions }: Finding): Finding => ({
  start,
  end,
  text,
  confidence,
  suggestions: suggestions.map(({ word, explanation, ...rest }) => ({
    ...rest,
    word: { ...word },
    ...(explanation && { explanation: { ...explanation } }),
  })),
});

/** The model's findings, after the profile, the writer's script and habits, the threshold and the dictionary. */
async function collectSpellingFindings(
  { sentences, scores }: Document,
  { threshold: baseThreshold, dictionary, dictionaryMatcher }: Preferences,
  personalization: Personalization | undefined,
  tables: Tables,
  yieldToEventLoop: () => Promise<void>,
): Promise<Finding[]> {
  const distinct = [...scores.values()];
  const threshold = personalization?.adjustThreshold(baseThreshold) ?? baseThreshold;
  const personalized = new Map<ScoredPassage, ScoredPassage>();
  for (const passage of personalization ? distinct.filter(({ corrections }) => corrections.length > 0) : []) {
    await yieldToEventLoop();
    personalized.set(passage, await personalization!.personalizePassage(passage, baseThreshold));
  }
  const personalize = (passage: ScoredPassage): ScoredPassage => personalized.get(passage) ?? passage;
  const getCandidates = await createScriptConverter(distinct.map(personalize), tables, yieldToEventLoop);
  const getMisspellings = await dictionaryMatcher.findMisspellings(distinct, yieldToEventLoop);
  const applyPenalty = createRepetitionPenalty(distinct);

  const getFindings = (passage: ScoredPassage): Finding[] => {
    const aboveThreshold = getCandidates(personalize(passage))
      .map(applyPenalty)
      .filter(({ suggestions }) => suggestions[0].probability >= threshold);
    return overlay<Finding>(aboveThreshold, getMisspellings(passage)).map(copyFinding);
  };

  await dictionary.addOtherScript(
    tables.vocabulary,
    distinct.some(({ hasTraditional }) => hasTraditional),
  );

  return sentences.flatMap((sentence) => {
    const inSentence = sentence.passages.flatMap(({ start, text, core }) => {
      const scored = scores.get(text);
      const inCore = (scored ? getFindings(scored) : []).filter(
        (found) => found.start >= core.start && found.start < core.end,
      );
      return inCore.map((found) => shiftSpan(found, start - sentence.start));
    });
    // A word may reach from one passage into the next.
    return dictionary.apply(sentence.text, removeOverlaps(inSentence)).map((found) => shiftSpan(found, sentence.start));
  });
}

/** The cheap pass over a whole text. */
export async function collectFindings(
  document: Document,
  preferences: Preferences,
  tables: Tables,
  yieldToEventLoop: () => Promise<void>,
): Promise<Finding[]> {
  const { dictionary, rules, profile } = preferences;
  const personalization = profile?.edits.length ? await Personalization.create(profile, tables) : undefined;
  const spelling = await collectSpellingFindings(document, preferences, personalization, tables, yieldToEventLoop);
  const { text } = document;
  const isReported = (finding: Finding): boolean =>
    !dictionary.allows(text, finding) && !personalization?.isSuppressed(finding);

  const listOverlapping = (span: Span): Finding[] => findOverlapping(spelling, span);
  // The document knows a name better than the model does. But the dictionary, or a surer finding with the same fix, stays.
  const prevails = (
    { text, suggestions: [own] }: Finding,
    { text: otherText, suggestions: [other] }: Finding,
  ): boolean =>
    other.reason !== 'dictionary' &&
    !(text === otherText && own.text === other.text && other.probability > own.probability);
  const inconsistencies = (
    await findInconsistencies(document, tables, (span) => listOverlapping(span).length > 0)
  ).filter((finding) => isReported(finding) && listOverlapping(finding).every((other) => prevails(finding, other)));

  const punctuation = rules?.includes('punctuation') ? findPunctuationErrors(text).filter(isReported) : [];
  return overlay(punctuation, overlay(spelling, inconsistencies));
}
