import { findChineseSentences } from '../../src/text/sentences.ts';
import { MISSPELT_SENTENCE } from '../support/texts.ts';

export const splitSentences = (text) => Array.from(findChineseSentences(text), (sentence) => sentence.text);

/** `length` characters made of `text`, with an error in every hundred. Numbers keep any sentence from repeating. */
export function lengthenText(text, length, firstNumber = 0) {
  const sentences = splitSentences(text);
  let [result, errorCount] = ['', 0];
  for (let i = 0; result.length < length; i++) {
    result += `${firstNumber + i}、${sentences[i % sentences.length]}。`;
    while (errorCount < result.length / 100) result += `${firstNumber + errorCount++}、${MISSPELT_SENTENCE}`;
    if (i % 5 === 4) result += '\n';
  }
  return result.slice(0, length);
}
