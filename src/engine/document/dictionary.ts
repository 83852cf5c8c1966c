import { overlay, type Span } from '../../core/span.ts';
import type { Finding } from '../../core/finding.ts';
import { parseEntries } from '../../core/dictionary-syntax.ts';
import { detectScript, loadTraditionalizers, simplify, type Convert } from '../../text/script.ts';
import type { Vocabulary } from '../../text/vocabulary.ts';

export { BadEntry, parseEntries } from '../../core/dictionary-syntax.ts';

interface Rule {
  replacement: string;
  /** For a left side that both scripts share: the replacement by the result of `detectScript` for the sentence. */
  byScript?: Record<number, string | undefined>;
  /** Its left side was simplified, and may be another word in Traditional script: 麵 gives 面. */
  isSimplified?: boolean;
}

type Match = Span & { rule: Rule | null };

/** Two of these in a row are inside one word or number. */
const ALPHANUMERIC_PAIR = /^[\p{sc=Latin}\p{Nd}]{2}$/u;
const splitsWord = (text: string, offset: number): boolean =>
  ALPHANUMERIC_PAIR.test(text.substring(offset - 1, offset + 1));

/** The user dictionary: words never to flag, and `wrong→right` rules. */
export class Dictionary {
  /** The allowed words, as written. */
  readonly words: string[];
  /** Maps an entry to its rule, or to null for an allowed word. */
  readonly #entries = new Map<string, Rule | null>();
  readonly #written: [word: string, rule: Rule | null][];
  /** By first code unit, the lengths of the entries that start with it, longest first. */
  readonly #lengths = new Map<string, number[]>();
  #maxLength = 0;
  #simplifiedForms?: Promise<void>;
  #traditionalForms?: Promise<void>;

  constructor(lines: readonly string[]) {
    for (const { word, replacement } of parseEntries(lines)) {
      if (replacement) this.#addEntry(word, { replacement });
      // A rule's replacement is an allowed word, so that applying the rule creates no new finding.
      if (!this.#entries.has(replacement ?? word)) this.#addEntry(replacement ?? word, null);
    }
    this.#written = [...this.#entries];
    this.words = this.#written.flatMap(([word, rule]) => (rule ? [] : [word]));
  }

  /** Adds the entries' Simplified forms and, if `includesTraditional`, their Traditional ones. Each is done once. */
  async addOtherScript(vocabulary: Vocabulary, includesTraditional: boolean): Promise<void> {
    if (this.#written.length === 0) return;
    // A failed import of the conversion tables is retried at the next check.
    await (this.#simplifiedForms ??= this.#addForms(-1, (characters: readonly string[]) =>
      simplify([...characters], vocabulary),
    )).catch((error: unknown) => {
      this.#simplifiedForms = undefined;
      throw error;
    });
    if (!includesTraditional) return;
    const { taiwan, hongKong } = await loadTraditionalizers();
    await (this.#traditionalForms ??= this.#addForms(1, taiwan).then(() => this.#addForms(1, hongKong)));
  }

  /** An entry that the user wrote takes precedence over a converted one. `script` is a result of `detectScript`. */
  async #addForms(
    script: number,
    convert: Convert | ((characters: readonly string[]) => Promise<string[]>),
  ): Promise<void> {
    const convertText = async (text: string): Promise<string> => (await convert([...text])).join('');
    for (const [word, rule] of this.#written) {
      // Converting Traditional text again would only swap its regional forms.
      if (script > 0 && detectScript(word + (rule?.replacement ?? '')) > 0) continue;
      const [form, replacement] = [await convertText(word), rule && (await convertText(rule.replacement))];
      // A rule that only changes the script (以后→以後) has no form in the other one.
      if (form === replacement) continue;
      if (!this.#entries.has(form))
        this.#addEntry(form, replacement ? { replacement, isSimplified: script < 0 } : null);
      else if (form === word && rule && replacement && detectScript(word) === 0)
        (rule.byScript ??= {})[script] ??= replacement;
    }
  }

  #addEntry(word: string, rule: Rule | null): void {
    this.#entries.set(word, rule);
    this.#maxLength = Math.max(this.#maxLength, word.length);
    const lengths = this.#lengths.get(word[0]) ?? [];
    if (!lengths.includes(word.length))
      this.#lengths.set(
        word[0],
        [...lengths, word.length].sort((a, b) => b - a),
      );
  }

  /** The longest entry at each offset of `sentence`. */
  #findMatches(sentence: string, getScript: () => number): Match[] {
    const matches: Match[] = [];
    for (let start = 0; start < sentence.length; start++) {
      for (const length of this.#lengths.get(sentence[start]) ?? []) {
        const end = start + length;
        const rule = end <= sentence.length ? this.#entries.get(sentence.slice(start, end)) : undefined;
        if (rule === undefined) continue;
        if (
          rule &&
          (splitsWord(sentence, start) || splitsWord(sentence, end) || (rule.isSimplified && getScript() > 0))
        )
          continue;
        matches.push({ start, end, rule });
        break;
      }
    }
    return matches;
  }

  /** Whether an allowed word overlaps `span` of `text`. */
  allows(text: string, { start, end }: Span): boolean {
    const from = Math.max(0, start - this.#maxLength);
    return this.#findMatches(text.slice(from, end + this.#maxLength), () => 0).some(
      (match) => !match.rule && from + match.start < end && from + match.end > start,
    );
  }

  /** Drops the findings that overlap an entry, and adds one for each rule that applies. */
  apply(sentence: string, findings: Finding[]): Finding[] {
    if (this.#entries.size === 0) return findings;
    let script: number | undefined;
    const getScript = (): number => (script ??= detectScript(sentence));

    const allowed = new Uint8Array(sentence.length);
    const ruleFindings: Finding[] = [];
    for (const { start, end, rule } of this.#findMatches(sentence, getScript)) {
      if (!rule) allowed.fill(1, start, end);
      // An allowed word that contains the match, and an earlier rule, take precedence.
      else if (!allowed[end - 1] && start >= (ruleFindings.at(-1)?.end ?? 0)) {
        const word = { before: '', after: '', pinyin: '' };
        const text = rule.byScript?.[getScript()] ?? rule.replacement;
        const suggestions = [{ text, probability: 1, reason: 'dictionary', word } as const];
        ruleFindings.push({ start, end, text: sentence.slice(start, end), confidence: 1, suggestions });
      }
    }
    return overlay(
      findings.filter(({ start, end }) => !allowed.subarray(start, end).includes(1)),
      ruleFindings,
    );
  }
}
