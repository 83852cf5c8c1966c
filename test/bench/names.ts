// Finds repeated names in a document without the checker's help, and misspells them.
import { getDataPath, readColumns } from '../../models/prepare/files.ts';
import { confusionFile, vocabulary } from '../../models/prepare/tables.ts';

const MIN_MENTION_COUNT = 3;
const tags = new Map(readColumns(getDataPath('words', 'jieba.txt')).map(([word, , tag]) => [word, tag]));
/** A clause that is only a subject and a verb of speech. */
const SPEAKER = /(?<=^|[，。！？”])\p{sc=Han}{2,5}?(?=说[，：。]|表示[，：]|告诉记者|介绍说?[，：]|认为[，：])/gmu;
const NOT_A_NAME =
  /[他她我你这那还也则都就曾的某们人者方]$|^[他她我你这那据该有对但并]|先生|女士|记者|专家|医生|民警|律师|老师|教授/;

/** A phrase of common words, such as 业内人士, is no name. */
const isPhrase = (text) =>
  !tags.get(text)?.startsWith('nr') &&
  (tags.has(text) ||
    (text.length > 3 &&
      [text.slice(0, 2), text.slice(-2)].some((part) => tags.has(part) && !tags.get(part).startsWith('nr'))));

export const findMentions = (text, name) => Array.from(text.matchAll(new RegExp(name, 'g')), ({ index }) => index);

/** The speakers that `text` names at least three times. */
export const findRepeatedNames = (text) =>
  [...new Set(text.match(SPEAKER))].filter(
    (name) => !NOT_A_NAME.test(name) && !isPhrase(name) && findMentions(text, name).length >= MIN_MENTION_COUNT,
  );

const idsBySyllable = Map.groupBy(vocabulary.tokens.keys(), (id) => vocabulary.syllables[id]);

/** Changes one character to another of its syllable. As an input method does, it prefers common ones. */
export function misspellName(name, random) {
  const index = Math.floor(random.nextFloat(0, name.length));
  const id = vocabulary.getId(name[index]);
  const homophones = vocabulary.syllables[id]
    ? idsBySyllable.get(vocabulary.syllables[id]).filter((other) => other !== id)
    : [];
  const homophone = random.pickWeighted(homophones, (other) => Math.sqrt(confusionFile.frequencies[other]));
  return homophone && [...name].with(index, vocabulary.tokens[homophone]).join('');
}
