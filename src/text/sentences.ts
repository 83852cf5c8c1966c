import { isCommonChinese, isCommonKanji } from '../core/charsets.ts';

export interface Sentence {
  /** The UTF-16 offset of `text` in the document. */
  start: number;
  text: string;
}

const SENTENCE = /[^。！？!?\r\n\u2028\u2029]+(?:[。！？!?]+[”’」』）)]*)?/g;
const CLAUSE = /[^，：；“”「」『』《》（）]+/g;
const HAN = /\p{sc=Han}/gu;
const KANA = /[\p{sc=Hiragana}\p{sc=Katakana}]/gu;
const HIRAGANA_RUN = /\p{sc=Hiragana}+/gu;

/** Japanese, even a headline, has a higher ratio of kana to kana and Han characters. */
const MAX_CHINESE_KANA_RATIO = 0.08;

/**
 * Whether the characters that only Chinese commonly uses (们, 这, 經) are at least as many as the signs of Japanese:
 * runs of hiragana, and characters that only Japanese commonly uses (気, 駅).
 */
function hasChineseEvidence(text: string): boolean {
  const han = text.match(HAN) ?? [];
  const chineseCount = han.filter((character) => isCommonChinese(character) && !isCommonKanji(character)).length;
  const kanjiCount = han.filter((character) => isCommonKanji(character) && !isCommonChinese(character)).length;
  return chineseCount >= Math.max(1, kanjiCount + (text.match(HIRAGANA_RUN)?.length ?? 0));
}

function isChinese(sentence: string): boolean {
  const kanaCount = sentence.match(KANA)?.length ?? 0;
  if (kanaCount === 0) return true;
  const hanCount = sentence.match(HAN)?.length ?? 0;
  return kanaCount < MAX_CHINESE_KANA_RATIO * (kanaCount + hanCount) || hasChineseEvidence(sentence);
}

function trimSentence(text: string, start: number): Sentence {
  const trimmed = text.trimStart();
  return { start: start + text.length - trimmed.length, text: trimmed.replace(/。$/, '').trimEnd() };
}

/**
 * The Chinese sentences of a text, and the Chinese clauses of a sentence that is mostly Japanese. A final 。 is
 * dropped, so that typing it changes no finding.
 */
export function* findChineseSentences(text: string): Generator<Sentence> {
  for (const { 0: sentence, index } of text.matchAll(SENTENCE)) {
    if (sentence.search(HAN) < 0) continue;
    if (isChinese(sentence)) yield trimSentence(sentence, index);
    else {
      for (const clause of sentence.matchAll(CLAUSE)) {
        if (hasChineseEvidence(clause[0])) yield trimSentence(clause[0], index + clause.index);
      }
    }
  }
}
