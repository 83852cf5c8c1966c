/** How a typed syllable can differ from the intended one, likeliest first. */
export type PinyinErrorType = 'fuzzy' | 'key' | 'letter';

/** Sounds that regional accents merge, and that input methods offer to treat as one. */
const FUZZY: [RegExp, string][] = [
  [/^([zcs])h/, '$1'],
  [/^n(?=.)/, 'l'],
  [/^r/, 'l'],
  [/^f/, 'h'],
  [/ng$/, 'n'],
  [/ü/, 'u'],
];

const KEYBOARD = ['qwertyuiop', 'asdfghjkl', 'zxcvbnm'];
/** Each row of keys sits this far to the right of the top one. */
const ROW_SHIFTS = [0, 0.25, 0.75];
const KEY_COORDINATES = new Map(
  KEYBOARD.flatMap((keys, y) => [...keys].map((key, x) => [key, { x: x + ROW_SHIFTS[y], y }] as const)),
);

function areNeighbours(first: string, second: string): boolean {
  const [a, b] = [first, second].map((key) => KEY_COORDINATES.get(key === 'ü' ? 'v' : key));
  return !!a && !!b && Math.abs(a.y - b.y) <= 1 && Math.abs(a.x - b.x) <= 1;
}

const listMergedForms = (syllable: string): string[] => FUZZY.map(([sound, merged]) => syllable.replace(sound, merged));

/** The type of the single error that turns one toneless syllable into a different one, if there is one. */
export function getPinyinErrorType(first: string, second: string): PinyinErrorType | undefined {
  const [short, long] = first.length <= second.length ? [first, second] : [second, first];
  if (listMergedForms(first).includes(second) || listMergedForms(second).includes(first)) return 'fuzzy';
  let at = 0;
  while (at < short.length && short[at] === long[at]) at++;
  if (short.length < long.length) return short.slice(at) === long.slice(at + 1) ? 'key' : undefined;
  if (short.slice(at + 1) !== long.slice(at + 1)) return undefined;
  return areNeighbours(short[at], long[at]) ? 'key' : 'letter';
}
