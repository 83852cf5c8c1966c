import type { ConverterFunction } from 'opencc-js/core';
import { isCommonSimplified, isCommonTraditional } from '../core/charsets.ts';
import { UNKNOWN, type Vocabulary } from './vocabulary.ts';
import { isHan, tokenize } from './tokens.ts';

/** Converts a run of tokens to another script, one for one and in context. */
export type Convert = (tokens: readonly string[]) => string[];
export type Converters = Record<'taiwan' | 'hongKong', Convert>;

const convertByToken =
  (convert: ConverterFunction): Convert =>
  (tokens) => {
    const converted = [...convert(tokens.map((token) => (isHan(token) ? token : ' ')).join(''))];
    return tokens.map((token, i) => (converted[i] === ' ' ? token : converted[i]));
  };

// The tables are large and most writers need neither, so each loads at its first use.
let simplifiers: Converters | undefined;
let traditionalizers: Converters | undefined;

async function loadSimplifiers(): Promise<Converters> {
  const { Converter } = await import('opencc-js/t2cn');
  const from = (locale: string): Convert => convertByToken(Converter({ from: locale, to: 'cn' }));
  return (simplifiers ??= { taiwan: from('tw'), hongKong: from('hk') });
}

export async function loadTraditionalizers(): Promise<Converters> {
  const { Converter } = await import('opencc-js/cn2t');
  const to = (locale: string): Convert => convertByToken(Converter({ from: 'cn', to: locale }));
  return (traditionalizers ??= { taiwan: to('tw'), hongKong: to('hk') });
}

/** Returns `tokens` itself if none is Traditional. */
export async function simplify(tokens: string[], vocabulary: Vocabulary): Promise<string[]> {
  const isForeign = (token: string): boolean => vocabulary.getId(token) === UNKNOWN && isHan(token);
  if (!tokens.some(isForeign)) return tokens;
  const { taiwan, hongKong } = simplifiers ?? (await loadSimplifiers());
  const converted = taiwan(tokens).map((token) => (isForeign(token) ? hongKong([token])[0] : token));
  if (!tokens.some((token, i) => isForeign(token) && converted[i] !== token)) return tokens;
  // Ids rise with rarity. In mixed text, a change to a rarer character (么 to 幺) is a misreading.
  return tokens.map((token, i) =>
    isForeign(token) || vocabulary.getId(converted[i]) < vocabulary.getId(token) ? converted[i] : token,
  );
}

/** A text's tokens, as typed and in the Simplified script that the models read. */
export interface NormalizedText {
  typed: string[];
  /** The very same array as `typed`, if the text has nothing Traditional. */
  simplified: string[];
  /** Where each token starts in the text. */
  offsets: number[];
}

export async function normalizeText(text: string, vocabulary: Vocabulary): Promise<NormalizedText> {
  const { tokens: typed, offsets } = tokenize(text);
  return { typed, simplified: await simplify(typed, vocabulary), offsets };
}

/** 1 if `text` is mostly Traditional, -1 if it is mostly Simplified, and 0 if it could be either. It loads no table. */
export const detectScript = (text: string): number =>
  Math.sign(
    [...text]
      .filter(isHan)
      .reduce(
        (score, character) => score + Number(isCommonTraditional(character)) - Number(isCommonSimplified(character)),
        0,
      ),
  );

/** Converts `characters` to the script of `context`, if the two clearly differ. */
export async function matchScript(characters: string[], context: string, vocabulary: Vocabulary): Promise<string[]> {
  const script = detectScript(context);
  if (script * detectScript(characters.join('')) >= 0) return characters;
  return script > 0
    ? (traditionalizers ?? (await loadTraditionalizers())).taiwan(characters)
    : simplify(characters, vocabulary);
}
