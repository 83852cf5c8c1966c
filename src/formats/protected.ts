import { HIDDEN } from '../core/placeholder.ts';
import { findFencedBlocks } from './fences.ts';
import { applyReplacements } from '../core/span.ts';

const DOMAIN = String.raw`(?:[a-z\d-]{1,63}\.){1,8}[a-z]{2,24}`;
const HAN_DOMAIN = String.raw`(?:[\p{sc=Han}a-z\d-]{1,63}\.){1,8}(?:[a-z]{2,24}|\p{sc=Han}{2,3})`;
/** Without a scheme or `www.`, only these suffixes make a domain. Any other is more likely a file's or a product's. */
const COMMON_SUFFIXES = `com net org edu gov mil int info biz name pro mobi asia app dev blog cloud club link live news online page shop site store
  tech top vip wang wiki work xyz cn hk mo tw jp kr sg my vn th au nz ca us uk eu de fr it es nl ch se ru br ai be cc co fm gg gl im io la ly me to tv`;
/** Names that end like a domain or a file. A slash beside one separates alternatives: ASP.NET/桌面应用, 浏览器/Node.js */
export const PRODUCT_NAME = String.raw`\b(?:(?:asp|ado|vb|ml)\.net|socket\.io|(?:node|vue|react|angular|next|nuxt|nest|express|three|d3)\.js)`;

const URL_CHARACTER = String.raw`[^\s<>"\x60|\p{sc=Han}，。！？；：、（）【】《》「」『』“”‘’…—]`;
// Chinese needs no space after a URL, so Han characters belong to the URL only in these positions.
const URL_HAN = [
  // Before more URL syntax: /v2版本/index.html
  String.raw`\p{sc=Han}{1,64}(?=[/_=#]|[?&]\w{1,32}=|\.[a-z]{2,5}\b)`,
  // After a delimiter within a component: ?q=北京, /苹果_(公司)
  String.raw`(?<=[=#?&_+:·-]|_\()\p{sc=Han}+`,
  // At the start of a path segment, unless a whole clause follows: /wiki/北京, but not /docs/然后安装依赖。
  String.raw`(?<=/)(?![\p{sc=Han}a-z\d]{5,200}[，。！？；：、,!])\p{sc=Han}+`,
].join('|');
const URL_PATH = String.raw`${URL_CHARACTER}*(?:(?:${URL_HAN})${URL_CHARACTER}*){0,64}`;

// Repetitions that can fail are bounded, so that no input makes the search quadratic.
export const CODE_SPAN = String.raw`(?<ticks>\x60{1,3})[^\x60\r\n][^\r\n]{0,999}?\k<ticks>`;
const LINK_TARGET_PATTERNS = [
  // A Markdown link's target, inline with any title, and in a definition.
  String.raw`(?<=\])\((?:[^\s()]{1,999}|<[^<>\r\n]{1,999}>)(?: "[^"\r\n]{0,200}")?\)`,
  String.raw`(?<=\]: ?)(?<=^ {0,3}\[[^\]^\r\n]{1,99}\]: ?)[^\s，。]{0,999}[./#][^\s，。]{1,999}`,
];
const ADDRESS_PATTERNS = [
  // An autolink has an explicit end.
  String.raw`(?<=<)[a-z]{2,10}://[^\s<>]{1,999}(?=>)`,
  String.raw`(?:\b[a-z]{2,10}://|\bwww\.)(?:${DOMAIN}(?![.\w])|${HAN_DOMAIN}|[\w.-]*)(?::\d+)?(?:[/?#]${URL_PATH})?`,
  String.raw`(?:\b[\w.+-]{1,64}|\p{sc=Han}{1,8})@(?:${DOMAIN}|${HAN_DOMAIN})`,
  String.raw`\b(?:[a-z\d-]{1,63}\.){1,8}(?:${COMMON_SUFFIXES.replaceAll(/\s+/g, '|')})(?<!(?<![.-])${PRODUCT_NAME})/${URL_PATH}`,
];
const ADDRESS = new RegExp(ADDRESS_PATTERNS.join('|'), 'gimu');
const INLINE_PROTECTED = new RegExp([CODE_SPAN, ...LINK_TARGET_PATTERNS, ...ADDRESS_PATTERNS].join('|'), 'gimu');

/** Replaces each match of the global `pattern` with `HIDDEN`. Offsets are unchanged. */
export const hideMatches = (text: string, pattern: RegExp): string =>
  text.replace(pattern, (match) => HIDDEN.repeat(match.length));

/** Replaces URLs and e-mail addresses with `HIDDEN`. */
export const hideAddresses = (text: string): string => hideMatches(text, ADDRESS);

/** Replaces code, URLs and e-mail addresses with `HIDDEN`. Offsets are unchanged. */
export function hideProtected(text: string): string {
  const blocks = findFencedBlocks(text).map((block) => ({ ...block, text: HIDDEN.repeat(block.end - block.start) }));
  return hideMatches(applyReplacements(text, blocks), INLINE_PROTECTED);
}
