import { expect, it } from 'vitest';
import { loadPronouncer } from '../../src/text/pronounce.ts';

it.each([
  ['了', 'le'],
  ['得', 'de'],
  ['呗', 'bei'],
  ['了吗', 'le ma'],
  ['轻轻地', 'qīng qīng de'],
  ['看得见', 'kàn de jiàn'],
  ['了解', 'liǎo jiě'],
  ['土地', 'tǔ dì'],
  ['得到', 'dé dào'],
  ['获得者', 'huò dé zhě'],
  ['己', 'jǐ'],
])('reads %s as %s', async (word, expected) => expect((await loadPronouncer())(word)).toBe(expected));
