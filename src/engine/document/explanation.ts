// Gives the evidence for replacing some characters with others.
import { GRAMMAR_GROUPS, type Explanation } from '../../core/explanation.ts';

/** A component that is only compared, because common fonts cannot draw it. */
const UNDRAWABLE = /\p{Co}/u;

let components: Map<string, string[]> | undefined;

/** The table loads at the first look-alike. */
async function loadComponents(): Promise<Map<string, string[]>> {
  const { default: table } = await import('../../text/components.json', { with: { type: 'json' } });
  return (components ??= new Map(table.split(' ').map(([character, ...parts]) => [character, parts])));
}

/** `typed` and `intended` are in the writer's script, because the components differ between the scripts. */
export async function explainShape(typed: string, intended: string): Promise<Explanation> {
  const table = components ?? (await loadComponents());
  const listParts = (character: string): string[][] => [table.get(character) ?? [character], [character]];
  const subtract = (parts: string[], others: string[]): string[] =>
    others.reduce((rest, other) => (rest.includes(other) ? rest.toSpliced(rest.indexOf(other), 1) : rest), parts);
  // Either character may be a component of the other: 度 and 渡.
  for (const typedParts of listParts(typed)) {
    for (const intendedParts of listParts(intended)) {
      const [extra, missing] = [subtract(typedParts, intendedParts), subtract(intendedParts, typedParts)];
      const [typedPart, intendedPart] = [extra.join(''), missing.join('')];
      const differsInOnePart = extra.length < typedParts.length && Math.max(extra.length, missing.length) === 1;
      if (differsInOnePart && !UNDRAWABLE.test(typedPart + intendedPart)) {
        return { kind: 'similar-shape', typedPart, intendedPart };
      }
    }
  }
  return { kind: 'similar-shape', typedPart: '', intendedPart: '' };
}

/** Undefined unless a rule of grammar chooses between `typed` and `intended`. */
export function explainGrammar(typed: string, intended: string): Explanation | undefined {
  const group = GRAMMAR_GROUPS.find((characters: readonly string[]) => characters.includes(typed));
  const character = group?.find((member) => member === intended);
  return character && { kind: 'grammar', character };
}
