import type { Explanation, GrammarCharacter } from '../../core/explanation.ts';

interface ExplanationTexts {
  sameSound(pinyin: string): string;
  similarSound(typedPinyin: string, intendedPinyin: string): string;
  accent(first: string, second: string): string;
  otherPart(typedPart: string, intendedPart: string): string;
  missingPart(part: string): string;
  extraPart(part: string): string;
  otherStrokes: string;
  usualSpelling(spelling: string, count: number): string;
  grammar: Record<GrammarCharacter, string>;
  fixed: Record<'traditional-form' | `${'half-width' | 'repeated' | 'unpaired' | 'mismatched'}-mark`, string>;
}

const simplified: ExplanationTexts = {
  sameSound: (pinyin) => `两者都读 ${pinyin}`,
  similarSound: (typedPinyin, intendedPinyin) => `应读 ${intendedPinyin}，原文读 ${typedPinyin}`,
  accent: (first, second) => `（${first} 和 ${second} 易混）`,
  otherPart: (typedPart, intendedPart) => `部件应是“${intendedPart}”，不是“${typedPart}”`,
  missingPart: (part) => `原字少了“${part}”`,
  extraPart: (part) => `原字多了“${part}”`,
  otherStrokes: '两字外形相似，笔画有别',
  usualSpelling: (spelling, count) => `文中另有 ${count} 处写作“${spelling}”`,
  grammar: {
    的: '修饰名词用“的”：安静的房间',
    地: '修饰后面的动作用“地”：安静地等',
    得: '引出程度或结果用“得”：睡得很香',
    在: '表示处所或正在进行用“在”：在家看书',
    再: '表示又一次或然后用“再”：吃完再走',
    他: '指男性或不分性别时用“他”',
    她: '指女性用“她”',
    它: '指动物或事物用“它”',
  },
  fixed: {
    'traditional-form': '两字简化后相同，繁体中用法不同',
    'half-width-mark': '中文句子里用全角标点',
    'repeated-mark': '这里只需要一个标点',
    'unpaired-mark': '这个标点缺少另一半：请补上或删去',
    'mismatched-mark': '前后两个标点不成对',
  },
};

const traditional: ExplanationTexts = {
  sameSound: (pinyin) => `兩者都讀 ${pinyin}`,
  similarSound: (typedPinyin, intendedPinyin) => `應讀 ${intendedPinyin}，原文讀 ${typedPinyin}`,
  accent: (first, second) => `（${first} 和 ${second} 易混）`,
  otherPart: (typedPart, intendedPart) => `部件應是「${intendedPart}」，不是「${typedPart}」`,
  missingPart: (part) => `原字少了「${part}」`,
  extraPart: (part) => `原字多了「${part}」`,
  otherStrokes: '兩字外形相似，筆畫有別',
  usualSpelling: (spelling, count) => `文中另有 ${count} 處寫作「${spelling}」`,
  grammar: {
    的: '修飾名詞用「的」：安靜的房間',
    地: '修飾後面的動作用「地」：安靜地等',
    得: '引出程度或結果用「得」：睡得很香',
    在: '表示處所或正在進行用「在」：在家看書',
    再: '表示又一次或然後用「再」：吃完再走',
    他: '指男性或不分性別時用「他」',
    她: '指女性用「她」',
    它: '指事物用「它」',
  },
  fixed: {
    'traditional-form': '兩字簡化後相同，繁體中用法不同',
    'half-width-mark': '中文句子裡用全形標點',
    'repeated-mark': '這裡只需要一個標點',
    'unpaired-mark': '這個標點缺少另一半：請補上或刪去',
    'mismatched-mark': '前後兩個標點不成對',
  },
};

const english: ExplanationTexts = {
  sameSound: (pinyin) => `Both are read ${pinyin}`,
  similarSound: (typedPinyin, intendedPinyin) => `Read ${intendedPinyin}, not ${typedPinyin}`,
  accent: (first, second) => ` (some accents merge ${first} and ${second})`,
  otherPart: (typedPart, intendedPart) => `Written with ${intendedPart}, not ${typedPart}`,
  missingPart: (part) => `The typed character lacks ${part}`,
  extraPart: (part) => `The typed character has an extra ${part}`,
  otherStrokes: 'The two look alike, but their strokes differ',
  usualSpelling: (spelling, count) => `This text has ${spelling} ${count === 1 ? 'once' : `${count} times`} elsewhere`,
  grammar: {
    的: '的 links a description to a noun: 安静的房间',
    地: '地 links a manner to the verb after it: 安静地等',
    得: '得 introduces a degree or a result: 睡得很香',
    在: '在 marks a location or an action in progress: 在家',
    再: '再 means “again” or “and then”: 吃完再走',
    他: '他 is for a man, or a person of unstated gender',
    她: '她 is for a woman',
    它: '它 is for an animal or a thing',
  },
  fixed: {
    'traditional-form': 'These share a Simplified form, but differ in Traditional script',
    'half-width-mark': 'Chinese sentences take full-width punctuation',
    'repeated-mark': 'One mark is enough here',
    'unpaired-mark': 'This mark has no partner: add one, or remove it',
    'mismatched-mark': 'The opening and closing marks do not match',
  },
};

const TEXTS: Record<string, ExplanationTexts | undefined> = { 'zh-Hans': simplified, 'zh-Hant': traditional };

/** One line for `explanation`. `lang` is `zh-Hans` or `zh-Hant`; any other value gives English. */
export function formatExplanation(explanation: Explanation, lang: string): string {
  const texts = TEXTS[lang] ?? english;
  switch (explanation.kind) {
    case 'same-sound':
      return texts.sameSound(explanation.pinyin);
    case 'similar-sound': {
      const [first, second] = explanation.accent?.split('/') ?? [];
      const note = first ? texts.accent(first, second) : '';
      return texts.similarSound(explanation.typedPinyin, explanation.intendedPinyin) + note;
    }
    case 'similar-shape': {
      const { typedPart, intendedPart } = explanation;
      if (typedPart) return intendedPart ? texts.otherPart(typedPart, intendedPart) : texts.extraPart(typedPart);
      return intendedPart ? texts.missingPart(intendedPart) : texts.otherStrokes;
    }
    case 'grammar':
      return texts.grammar[explanation.character];
    case 'usual-spelling':
      return texts.usualSpelling(explanation.spelling, explanation.count);
    default:
      return texts.fixed[explanation.kind];
  }
}
