import { ZhubiError } from './errors.ts';

/** An arrow symbol, or `->` and `=>` in any form that a Chinese input method produces: `-》`, `——》`, `－＞`. */
export const ARROW = /[→⇒⇨⟶⟹➔➜➝➞➡⭢]\uFE0F?|[-‐–—―－=＝]{1,4} ?[>＞》〉]/u;

const HAN = /\p{sc=Han}/u;
const ALL_HAN = /^\p{sc=Han}+$/u;
/** A rule's left side: Han characters, Latin letters and digits, with separators as in Wi-Fi, 3.0 and iPad 破. */
const RULE_WORD =
  /^(?!\d+[ .]\p{sc=Han})(?:[\p{sc=Han}\p{sc=Latin}\p{Nd}]|(?<=[a-z\d])(?:[-.](?=[a-z\d])| (?=\S))|(?<=\p{sc=Han}) (?=[a-z\d]))+$/iu;
/** A marker inside a word (C#) or after an arrow (话题→#话题#) does not start a comment. */
const COMMENT_START = /(?<=^|\s)(?:[#＃]|\/\/)|(?<=\p{sc=Han})[#＃](?<=^[^#＃]*.)/u;
const ZERO_WIDTH = /[\u200B\u2060\uFEFF]/g;

/** Lines that would match no text as a word. */
const INVALID_WORD = new RegExp(
  [
    // A list, or a rule in another format.
    String.raw`[\t,，、:：;；=＝|｜<>＜＞←。！？]`,
    String.raw`\p{sc=Han}(?:\s+|\s*[/／~～—－]+\s*|\s*-{2,}\s*|\s+-\s*|-\s+)\p{sc=Han}`,
    // A closing 》 without an opening one is the > of a Chinese input method.
    String.raw`^[^《]*》`,
    // A list item, or a word with its frequency and part of speech.
    String.raw`^(?:[-*+•]\s|\d+[.)]\s)`,
    String.raw`\p{sc=Han} \d+ [a-z]+$`,
  ].join('|'),
  'u',
);
/** A second column, a note or a list separator, which a fix would write into the text. */
const INVALID_REPLACEMENT = /\p{Cc}|\p{sc=Han}\s+[\p{sc=Han}(（;；]|[,，、;；]$|^[>＞》〉]/u;

/** An allowed word, or with `replacement` a rule. */
interface Entry {
  word: string;
  replacement?: string;
}

export class BadEntry extends ZhubiError {
  /** Counts from 1. */
  readonly line: number;
  readonly entry: string;

  constructor(line: number, entry: string) {
    const syntax =
      'A line holds one word, or wrong→right with Han characters, Latin letters or digits on the left. A comment starts with #.';
    super('option', `Line ${line} of the dictionary is ${JSON.stringify(entry.slice(0, 60))}. ${syntax}`);
    this.line = line;
    this.entry = entry;
  }
}

/** Whether a hyphen joins two spellings of one word (帐号-账号), and not the parts of a name (让-雅克). */
function isHyphenatedRule(word: string): boolean {
  const [left, right = ''] = word.split('-');
  return (
    ALL_HAN.test(left) && left.length === right.length && left.split('').some((unit, index) => unit === right[index])
  );
}

const isValidWord = (word: string): boolean => !HAN.test(word) || !(INVALID_WORD.test(word) || isHyphenatedRule(word));

const isValidRule = (word: string, replacement: string): boolean =>
  RULE_WORD.test(word) && replacement !== '' && replacement !== word && !INVALID_REPLACEMENT.test(replacement);

/** Skips blank lines and comments. Throws `BadEntry` for the first invalid line. */
export function parseEntries(lines: readonly string[]): Entry[] {
  return lines.flatMap((line, index) => {
    const [content] = line.replace(ZERO_WIDTH, '').split(COMMENT_START, 1);
    if (!content?.trim()) return [];
    const [word, ...replacements] = content.split(ARROW).map((side) => side.trim());
    const replacement = replacements.at(0);
    const isValid =
      replacement === undefined ? isValidWord(word) : replacements.length === 1 && isValidRule(word, replacement);
    if (!isValid) throw new BadEntry(index + 1, line);
    return [{ word, replacement }];
  });
}
