import { ACCENTS, type Accent, type Explanation } from '../core/explanation.ts';

/** The readings of characters that are particles when they stand alone. pinyin-pro gives their other readings. */
const PARTICLE_READINGS: Record<string, string | undefined> = {
  了: 'le',
  地: 'de',
  得: 'de',
  啦: 'la',
  呗: 'bei',
  咯: 'lo',
  嘞: 'lei',
  哟: 'yo',
};

/** The words in which one of those characters is still a particle: 轻轻地, 跑得快, 看得见, 得很, 了吗. */
const PARTICLE_IN_WORD =
  /(?<=\1(.))地$|(?<=^[^不获取赢所难心应彼])得(?=[上下起住出来去到见开过动很快慢好多远])|^得(?=很)|^了(?=[吗吧呢啊呀么没])/u;

/** Returns a function from a Simplified word to its pinyin. The tables load at the first call. */
export async function loadPronouncer(): Promise<(word: string) => string> {
  const { pinyin } = await import('pinyin-pro');
  return (word) => {
    const [characters, syllables] = [[...word], pinyin(word, { type: 'array' })];
    const index = characters.length === 1 ? 0 : word.search(PARTICLE_IN_WORD);
    const reading = PARTICLE_READINGS[characters[index]];
    return (reading ? syllables.with(index, reading) : syllables).join(' ');
  };
}

const removeTone = (syllable: string): string =>
  syllable
    .normalize('NFD')
    .replace(/[\u0300\u0301\u0304\u030C]/g, '')
    .normalize();

/** The merger that makes two different toneless syllables one, if there is such a one. */
const findAccent = (first: string, second: string): Accent | undefined =>
  ACCENTS.find((accent) => {
    const [one, other] = accent.split('/');
    const pattern = new RegExp(other.endsWith('ng') ? `${other}$` : `^${other}`);
    return first !== second && first.replace(pattern, one) === second.replace(pattern, one);
  });

/** How the Simplified characters `typed` sound beside `syllables`, which have tone marks. */
export async function compareSounds(typed: string[], syllables: string[]): Promise<Explanation> {
  const { pinyin } = await import('pinyin-pro');
  const toneless = syllables.map(removeTone);
  // Of a character's readings, the writer had the closest in mind.
  const readings = typed.map((character, i) => {
    const all = pinyin(character, { type: 'array', multiple: true });
    return (
      all.find((reading) => reading === syllables[i]) ??
      all.find((reading) => removeTone(reading) === toneless[i]) ??
      all.find((reading) => findAccent(removeTone(reading), toneless[i])) ??
      all[0]
    );
  });
  const [typedPinyin, intendedPinyin] = [readings.join(' '), syllables.join(' ')];
  if (typedPinyin === intendedPinyin) return { kind: 'same-sound', pinyin: intendedPinyin };
  if (removeTone(typedPinyin) === toneless.join(' ')) return { kind: 'same-sound', pinyin: toneless.join(' ') };
  const accent = typed.length === 1 ? findAccent(removeTone(typedPinyin), toneless[0]) : undefined;
  return { kind: 'similar-sound', typedPinyin, intendedPinyin, ...(accent && { accent }) };
}
