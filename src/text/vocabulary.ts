export const PADDING = 0;
export const UNKNOWN = 1;
export const START = 2;
export const END = 3;
/** Han characters have the ids from this on, commonest first. */
export const FIRST_HAN = 78;

/** The contents of `vocabulary.json`, which is frozen together with the encoder. */
export interface VocabularyFile {
  tokens: string[];
  /** Each token's usual toneless syllable, numbered from 1; 0 for none. */
  syllables: number[];
  /** How many tokens, from the first, the encoder has embeddings for. */
  embeddedCount: number;
}

/** The numbering of tokens that every table and the encoder share. */
export class Vocabulary {
  readonly tokens: readonly string[];
  readonly syllables: readonly number[];
  readonly embeddedCount: number;
  readonly #ids: Map<string, number>;

  constructor({ tokens, syllables, embeddedCount }: VocabularyFile) {
    this.tokens = tokens;
    this.syllables = syllables;
    this.embeddedCount = embeddedCount;
    this.#ids = new Map(tokens.map((token, id) => [token, id]));
  }

  getId(token: string): number {
    return this.#ids.get(token) ?? UNKNOWN;
  }

  /** What the encoder reads for an id. */
  getEmbeddingId(id: number): number {
    return id < this.embeddedCount ? id : UNKNOWN;
  }

  isHan(id: number): boolean {
    return id >= FIRST_HAN && id < this.tokens.length;
  }

  getIds(tokens: readonly string[]): number[] {
    return tokens.map((token) => this.getId(token));
  }

  decode(ids: readonly number[]): string {
    return ids.map((id) => this.tokens[id]).join('');
  }
}
