// The encoders that browsers lack. Their tables are large, so this module is imported on use.
import { big5, gb18030, gbk, utf16be, utf16le, type NamedCodec } from 'iconv-lite/codecs';

const CODECS: Record<string, NamedCodec> = { big5, gb18030, gbk, 'utf-16be': utf16be, 'utf-16le': utf16le };

/** Substitutes `?` for a character that `encoding` lacks. */
export const encodeLegacy = (text: string, encoding: string): Uint8Array<ArrayBuffer> =>
  new Uint8Array(CODECS[encoding].encode(text));
