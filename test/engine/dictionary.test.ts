import { beforeAll, describe, expect, it } from 'vitest';
import { parseEntries } from '../../src/engine/document/dictionary.ts';
import { createChecker } from '../../src/entries/node.ts';
import { formatFinding, MISSPELT_SENTENCE } from '../support/texts.ts';

// Held open, so that the model loads once.
beforeAll(() => createChecker({ model: 'lite' }));
const checkText = async (dictionary, text) => (await createChecker({ model: 'lite', dictionary })).check(text);
const getFindings = async (dictionary, text) => (await checkText(dictionary, text)).map(formatFinding);

describe('a word in the dictionary', () => {
  it('is never flagged, however often it comes', async () => {
    const text = `${MISSPELT_SENTENCE}${MISSPELT_SENTENCE}这家店的服务态渡很好。`;
    expect(await getFindings([], text)).toHaveLength(3);
    expect(await getFindings('\uFEFF# 注释\r\n\r\n 己经 \r\nWebGPU', text)).toEqual(['31:渡→度']);
  });

  it.each([
    ['张晓萌', '请张小萌来一下。', '2:小→晓'],
    ['张晓萌', '请张小蒙来一下。', '2:小蒙→晓萌'],
    ['朱笔', '我们用珠笔检查。', '3:珠→朱'],
    ['星澜科技', '欢迎来到星南科技。', '5:南→澜'],
    ['陳曉嵐', '請陳小嵐來一下。', '2:小→曉'],
  ])('%s is offered for its misspelling in %s', async (word, text, expected) => {
    const findings = await checkText([word], text);
    expect(findings.map(formatFinding)).toEqual([expected]);
    expect(findings[0].suggestions[0].reason).toBe('dictionary');
  });

  it.each([
    [['权力'], '这是公民的权利。'],
    [['小米'], '这是我的小秘密。'],
    [['张晓萌', '张小萌'], '请张小萌来一下。'],
  ])('%j is not offered for %s, which is right as it stands', async (words, text) => {
    expect(await getFindings(words, text)).toEqual([]);
  });
});

describe('an entry', () => {
  it.each([
    [['己经'], '他己經把報告交給經理了。', []],
    [['己經'], MISSPELT_SENTENCE, []],
    [['陈晓岚'], '請陳小嵐來一下。', ['2:小→曉']],
    [['陳曉嵐'], '请陈小岚来一下。', ['2:小→晓']],
    [['伊妹儿→电子邮件'], '請寫伊妹兒給我。', ['2:伊妹兒→電子郵件']],
    [['伊妹兒→電子郵件'], '请写伊妹儿给我。', ['2:伊妹儿→电子邮件']],
    [['破解→解锁'], '請破解這個檔案。请破解这个文件。', ['1:破解→解鎖', '9:破解→解锁']],
    [['软件→程序', '軟件→軟體'], '這個軟件很好。这个软件很好。', ['2:軟件→軟體', '9:软件→程序']],
    [['台灣→臺灣'], '我们去台湾。我們去台灣。', ['9:台灣→臺灣']],
    [['麵→麵條'], '我們在外面見。', []],
  ])('of %j applies in the script of %s', async (entries, text, expected) =>
    expect(await getFindings(entries, text)).toEqual(expected),
  );
});

describe('a rule', () => {
  it('may have Latin letters and digits on its left, and matches no part of a longer word or number', async () => {
    const rules = ['iPad破→iPad Pro', 'Wifi→Wi-Fi', '5g 网→5G网'];
    expect(await getFindings(rules, '我的iPad破连着Wifi和5g 网，不是MyWifi、Wifi6或25g 网。')).toEqual([
      '2:iPad破→iPad Pro',
      '9:Wifi→Wi-Fi',
      '14:5g 网→5G网',
    ]);
  });

  it('acts on every occurrence, and its sides may differ in length', async () => {
    expect(await getFindings(['帐号→账号', '伊妹儿 -> 电子邮件'], '帐号和伊妹儿，还有帐号。`帐号`')).toEqual([
      '0:帐号→账号',
      '3:伊妹儿→电子邮件',
      '9:帐号→账号',
    ]);
  });

  it('wins over the model, and gives way to a longer word', async () => {
    expect(await getFindings(['己经→早已'], MISSPELT_SENTENCE)).toEqual(['1:己经→早已']);
    expect(await getFindings(['登陆→登录', '登陆月球'], '登陆月球之后登陆网站')).toEqual(['6:登陆→登录']);
  });

  it('does not flag its own result', async () => {
    expect(await getFindings(['北大→北大附中', '附中→附属中学'], '我在北大附中读书')).toEqual([]);
  });
});

it.each([
  '己经→',
  '→已经',
  '己，经→已经',
  '一→二→三',
  '己经→己经',
  '己经\t已经',
  '己经=已经',
  '己经,已经',
  '朱笔 30 n',
])('reports the bad line %j by its number', (line) =>
  expect(checkText(`朱笔\n\n${line}`, '')).rejects.toThrow(`Line 3 of the dictionary is ${JSON.stringify(line)}`),
);

it.each([
  '帐号→账号 # 备注',
  '帐号→账号#备注→说明',
  '帐号→账号\u3000＃备注',
  '帐号→账号\t// 备注',
  '\u200B帐号\u3000→\u3000账号',
  ...['-》', '—>', '——》', '－＞', '-->', '=>', '=》', '⇒', '➡\uFE0F', '\t→\t'].map((arrow) => `帐号${arrow}账号`),
])('parses %j as a rule', (line) => expect(parseEntries([line])).toEqual([{ word: '帐号', replacement: '账号' }]));

it.each(['C#', 'C#语言', '卡尔·马克思', '让-雅克', '《红楼梦》', '小米 14', 'Visual Studio', '腾讯（深圳）'])(
  'parses %j as a word, with or without a comment',
  (word) => expect(parseEntries([word, `${word} # 备注`, '＃ 注释'])).toEqual([{ word }, { word }]),
);

it.each(['C#', '#话题#', '世界卫生组织（WHO）', '因为，所以', '《某书》', 'Visual Studio'])(
  'keeps the replacement %j',
  (replacement) => expect(parseEntries([`某词→${replacement}`])).toEqual([{ word: '某词', replacement }]),
);

it.each([
  ...[...'：，、\u3000；:|/>》—-←'].map((separator) => `帐号${separator}账号`),
  '伊妹儿=email',
  '张晓萌，',
  '- 张晓萌',
  '1.帐号→账号',
  '帐号 登陆→账号',
  '帐号→账号 备注',
  '帐号→账号 （备注）',
  '帐号→账号\t3',
  '帐号→账号；',
  '帐号→ # 备注',
  '帐号-》账号，登陆-》登录',
])('rejects %j with its line number', (entry) => {
  expect(() => parseEntries(['朱笔', entry])).toThrow(expect.objectContaining({ code: 'option', line: 2, entry }));
});

it('takes 50,000 entries', async () => {
  const entries = Array.from({ length: 50_000 }, (_, i) =>
    String.fromCharCode(0x6000 + (i % 997), 0x7000 + (i % 991), 0x8000 + (i % 983)),
  );
  expect(await getFindings([...entries, '报告→汇报'], MISSPELT_SENTENCE)).toEqual(['1:己→已', '4:报告→汇报']);
});
