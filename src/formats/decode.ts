import { isCommonChinese, isCommonSimplified } from '../core/charsets.ts';

/** The encodings of Chinese text files. GB18030 includes GBK. */
const ENCODINGS = ['utf-8', 'gb18030', 'big5', 'utf-16le', 'utf-16be'];
const BYTE_ORDER_MARKS = { 'utf-8': [0xef, 0xbb, 0xbf], 'utf-16le': [0xff, 0xfe], 'utf-16be': [0xfe, 0xff] };
const SAMPLE_BYTE_COUNT = 1 << 16;
const SAMPLE_CHARACTER_COUNT = 2000;
/** chardet gives this confidence to any few bytes that are merely valid. */
const BASELINE_CONFIDENCE = 10;
/** Chinese text has a common ratio near 1. Decoded with the wrong encoding, it has about 0.2 to 0.7. */
const [MIN_CHINESE_RATIO, MIN_DETECTED_RATIO] = [0.9, 0.6];
/** A given encoding is rejected only if another is better by these margins, so that it can resolve a short text. */
const [MIN_UNCOMMON_COUNT, MIN_RATIO_DIFFERENCE] = [2, 0.1];

export interface Decoded {
  /** Without any byte-order mark. */
  text: string;
  encoding: string;
}

/** `format` is the extension of a binary format. `candidates` lists the possible decodings, most plausible first. */
export interface DecodeFailure {
  format?: string;
  candidates: Decoded[];
}

/** The counts are over a sample of the characters other than printable ASCII and whitespace. */
interface Candidate extends Decoded {
  commonRatio: number;
  uncommonCount: number;
}

function decodeAs(bytes: Uint8Array, encoding: string): Candidate | undefined {
  const decoder = new TextDecoder(encoding, { fatal: true });
  let text: string;
  try {
    text = decoder.decode(bytes);
  } catch {
    return undefined;
  }
  if (text.includes('\0')) return undefined;
  const sample = [...text.matchAll(/[^\t-\r -~]/gu).take(SAMPLE_CHARACTER_COUNT)];
  const uncommonCount = sample.filter(([character]) => !isCommonChinese(character)).length;
  return { text, encoding: decoder.encoding, uncommonCount, commonRatio: 1 - uncommonCount / (sample.length || 1) };
}

/** Whether text that is valid UTF-8 may be a few Chinese characters in another encoding, as ѧУ is 学校 in GBK. */
function isAmbiguousUtf8(utf8: Candidate, { text, encoding, commonRatio }: Candidate): boolean {
  if (commonRatio < 1) return false;
  if (encoding.startsWith('utf-16')) return utf8.uncommonCount > 0;
  // The é of café is 茅 in GBK, and © is 漏. Only Han characters that stand as a word count.
  const hasHanWord = /(?<![a-z\p{sc=Han}])\p{sc=Han}{2,}(?![a-z\p{sc=Han}])|^\s*\p{sc=Han}\s*$/iu.test(text);
  return encoding === 'gb18030' && hasHanWord && (text.match(/\P{ASCII}/gu) ?? []).every(isCommonSimplified);
}

async function detectEncoding(bytes: Uint8Array, candidates: Candidate[]): Promise<Candidate | undefined> {
  const utf8 = candidates.find(({ encoding }) => encoding === 'utf-8');
  if (utf8) return candidates.some((other) => isAmbiguousUtf8(utf8, other)) ? undefined : utf8;
  const start = Math.max(
    0,
    bytes.findIndex((byte) => byte > 127),
  );
  const { analyse } = await import('chardet');
  const [best, second] = analyse(bytes.subarray(start, start + SAMPLE_BYTE_COUNT)).filter(({ name }) =>
    ENCODINGS.includes(name.toLowerCase()),
  );
  if (!(best?.confidence > Math.max(BASELINE_CONFIDENCE, second?.confidence ?? 0))) return undefined;
  // chardet does not recognize UTF-16 without a byte-order mark, and may report it as GB18030 or Big5.
  const minRatio = Math.max(MIN_DETECTED_RATIO, candidates[0]?.commonRatio);
  return candidates.find(
    ({ encoding, commonRatio }) => encoding === best.name.toLowerCase() && commonRatio >= minRatio,
  );
}

function verifyEncoding(bytes: Uint8Array, encoding: string, [best]: Candidate[]): Candidate | undefined {
  const requested = decodeAs(bytes, encoding);
  if (!requested || requested.encoding === 'utf-8' || requested.uncommonCount < MIN_UNCOMMON_COUNT) return requested;
  return best?.commonRatio >= Math.max(MIN_CHINESE_RATIO, requested.commonRatio + MIN_RATIO_DIFFERENCE)
    ? undefined
    : requested;
}

/** The decoding that the bytes themselves prove: by a byte-order mark, or by a Chinese word in valid UTF-8. */
function decodeUnicode(bytes: Uint8Array): Candidate | undefined {
  const [encoding] =
    Object.entries(BYTE_ORDER_MARKS).find(([, mark]) => mark.every((byte, index) => bytes[index] === byte)) ?? [];
  const decoded = decodeAs(bytes, encoding ?? 'utf-8');
  return encoding || (decoded && /\p{sc=Han}{2}/u.test(decoded.text)) ? decoded : undefined;
}

/**
 * Decodes a text file. `encoding` applies unless the bytes prove a Unicode encoding. A wrong decoding has no findings,
 * so an ambiguous one is returned as `DecodeFailure`.
 */
export async function decodeFile(bytes: Uint8Array, encoding?: string): Promise<Decoded | DecodeFailure> {
  let decoded = decodeUnicode(bytes);
  const candidates = decoded
    ? []
    : ENCODINGS.flatMap((name) => decodeAs(bytes, name) ?? []).sort((a, b) => b.commonRatio - a.commonRatio);
  decoded ??= encoding ? verifyEncoding(bytes, encoding, candidates) : await detectEncoding(bytes, candidates);
  // RTF and PDF encode Chinese in ASCII, so they would pass as text without errors.
  if (decoded && !/^(?:\{\\rtf|%PDF-)/.test(decoded.text)) return { text: decoded.text, encoding: decoded.encoding };
  const plausible = candidates.filter(
    ({ text, commonRatio }) => commonRatio >= MIN_CHINESE_RATIO || !/\p{Co}/u.test(text),
  );
  // The short signatures of some binary formats also occur in UTF-16 text.
  const isChineseText = !decoded && plausible[0]?.commonRatio >= MIN_CHINESE_RATIO;
  const format = isChineseText ? undefined : (await (await import('file-type')).fileTypeFromBuffer(bytes))?.ext;
  return { format, candidates: format ? [] : plausible.map(({ text, encoding }) => ({ text, encoding })) };
}
