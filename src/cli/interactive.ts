import { createInterface, type Interface } from 'node:readline';
import type { Finding, Suggestion } from '../core/api.ts';
import { getLineColumns } from '../core/line-column.ts';
import { writeStream } from './output-stream.ts';
import { formatFinding, getDisplayText } from './reporters/text.ts';
import type { Fix, FixWriter, SourceFile } from './source-file.ts';

/** Prompts on standard error for each finding, and reads one answer a line from standard input. */
export class FixPrompt {
  /** Set by the answer `q`, and at the end of standard input. */
  hasQuit = false;
  readonly #reader: Interface = createInterface({ input: process.stdin });
  readonly #answers = this.#reader[Symbol.asyncIterator]();

  async selectFixes(source: SourceFile, writer: FixWriter, findings: readonly Finding[]): Promise<Fix[]> {
    const fixes: Fix[] = [];
    for (const [index, position] of getLineColumns(source.text, findings).entries()) {
      const finding = findings[index];
      const choices = finding.suggestions
        .map((suggestion, rank) => `${rank + 1}) ${getDisplayText(suggestion)}`)
        .join(' ');
      const question = formatFinding(source, finding, position, choices);
      const suggestion = await this.#askForSuggestion(question, finding.suggestions);
      fixes.push(suggestion ? writer.createFix(finding, suggestion) : { status: 'skipped' });
    }
    return fixes;
  }

  close(): void {
    this.#reader.close();
  }

  /** Repeats the question until the answer is valid. */
  async #askForSuggestion(question: string, suggestions: readonly Suggestion[]): Promise<Suggestion | undefined> {
    while (!this.hasQuit) {
      await writeStream(process.stderr, `${question}\nApply? [y]es, a number, [n]o (default), [q]uit: `);
      const line = await this.#answers.next();
      // A terminal echoes the line ending of an answer; a pipe does not.
      if (line.done || !process.stdin.isTTY) await writeStream(process.stderr, '\n');
      // NFKC maps the full-width letters and digits of a Chinese input method to ASCII.
      const answer = line.done ? 'q' : line.value.normalize('NFKC').trim().toLowerCase();
      this.hasQuit = /^q(?:uit)?$/.test(answer);
      if (/^(?:no?)?$/.test(answer)) break;
      const suggestion: Suggestion | undefined = suggestions[/^y(?:es)?$/.test(answer) ? 0 : Number(answer) - 1];
      if (suggestion) return suggestion;
    }
    return undefined;
  }
}
