// The first level of each national character set lists the characters in everyday use. They are read from the
// platform's decoders at first use, so that no table is shipped.

type CodeRange = [encoding: string, firstCode: number, lastCode: number];

function createMembershipTest(...ranges: CodeRange[]): (character: string) => boolean {
  let characters: Set<string> | undefined;
  const decodeRange = ([encoding, firstCode, lastCode]: CodeRange): string[] => {
    const bytes: number[] = [];
    for (let code = firstCode; code <= lastCode; code++) {
      const trailByte = code & 0xff;
      const isValid =
        (trailByte >= 0xa1 && trailByte <= 0xfe) || (encoding === 'big5' && trailByte >= 0x40 && trailByte <= 0x7e);
      if (isValid) bytes.push(code >> 8, trailByte);
    }
    return new TextDecoder(encoding).decode(Uint8Array.from(bytes)).match(/[^\p{Co}\uFFFD]/gu) ?? [];
  };
  return (character) => (characters ??= new Set(ranges.flatMap(decodeRange))).has(character);
}

const GB2312_LEVEL_1: CodeRange = ['gb18030', 0xb0a1, 0xd7f9];
const GB2312_PUNCTUATION: CodeRange = ['gb18030', 0xa1a1, 0xa3fe];
const GB2312_BOX_DRAWING: CodeRange = ['gb18030', 0xa9a4, 0xa9ef];
const BIG5_LEVEL_1: CodeRange = ['big5', 0xa440, 0xc67e];
const BIG5_PUNCTUATION: CodeRange = ['big5', 0xa140, 0xa2fe];
const JIS_LEVEL_1: CodeRange = ['euc-jp', 0xb0a1, 0xcfd3];

export const isCommonSimplified = createMembershipTest(GB2312_LEVEL_1, GB2312_PUNCTUATION);

export const isCommonTraditional = createMembershipTest(BIG5_LEVEL_1, BIG5_PUNCTUATION);

/** Han characters of either script, and punctuation. */
export const isCommonChinese = createMembershipTest(
  GB2312_LEVEL_1,
  GB2312_PUNCTUATION,
  GB2312_BOX_DRAWING,
  BIG5_LEVEL_1,
  BIG5_PUNCTUATION,
);

export const isCommonKanji = createMembershipTest(JIS_LEVEL_1);
