/** The pairs of initials and finals that regional accents merge. */
export const ACCENTS = ['n/l', 'r/l', 'f/h', 'z/zh', 'c/ch', 's/sh', 'an/ang', 'en/eng', 'in/ing'] as const;
export type Accent = (typeof ACCENTS)[number];

/** Groups of homophones among which a rule of grammar chooses. */
export const GRAMMAR_GROUPS = [
  ['的', '地', '得'],
  ['在', '再'],
  ['他', '她', '它'],
] as const;
export type GrammarCharacter = (typeof GRAMMAR_GROUPS)[number][number];

/** The evidence behind a suggestion, as data that an interface can render in any language. */
export type Explanation =
  /** `pinyin` has tone marks only if the tones agree too. */
  | { kind: 'same-sound'; pinyin: string }
  | { kind: 'similar-sound'; typedPinyin: string; intendedPinyin: string; accent?: Accent }
  /** The components that differ. One is empty if that character lacks it; both, if only strokes differ. */
  | { kind: 'similar-shape'; typedPart: string; intendedPart: string }
  /** The rule for `character` applies. */
  | { kind: 'grammar'; character: GrammarCharacter }
  /** Both Traditional characters have one Simplified form, and the word takes the suggested one. */
  | { kind: 'traditional-form' }
  /** The document has `spelling` `count` times. */
  | { kind: 'usual-spelling'; spelling: string; count: number }
  | { kind: 'half-width-mark' | 'repeated-mark' | 'unpaired-mark' | 'mismatched-mark' };
