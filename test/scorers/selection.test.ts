import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { tables } from '../../models/prepare/tables.ts';
import { applyRules } from '../../src/scorers/rules/index.ts';
import { selectCorrections } from '../../src/scorers/selection.ts';

const { vocabulary } = tables;
const [NORMAL, HIGH] = [0.7, 0.3];

/** Each edit and each result is [start, end, replacement, probability]. */
function select(text, edits = [], areAdjacent = () => true) {
  const ids = vocabulary.getIds([...text]);
  const candidates = edits.map(([start, end, replacement, probability]) => ({
    kind: !replacement ? 'delete' : ['insert', 'replace', 'swap'][end - start],
    start,
    end,
    replacement: vocabulary.getIds([...replacement]),
    probability,
  }));
  const adjusted = applyRules(candidates, { ids, areAdjacent, tables }, NORMAL);
  return selectCorrections(ids, adjusted, tables, HIGH, areAdjacent).map(({ alternatives: [best] }) => [
    best.start,
    best.end,
    vocabulary.decode(best.replacement),
    Number(best.probability.toFixed(2)),
  ]);
}

describe('selection', () => {
  it('joins a weak neighbour if only both make a word', () => {
    expect(
      select('合法图景', [
        [2, 3, '途', 0.9],
        [3, 4, '径', 0.2],
      ]),
    ).toEqual([[2, 4, '途径', 0.55]]);
  });

  it('drops a weaker explanation of the same error, of any kind', () => {
    const edits = [
      [2, 3, '太', 0.35],
      [3, 4, '度', 0.6],
      [3, 4, '', 0.35],
      [3, 3, '度', 0.4],
      [2, 4, '渡态', 0.5],
    ];
    expect(select('他的态渡', edits)).toEqual([[3, 4, '度', 0.6]]);
  });

  it('keeps apart, and never swaps, characters that are not adjacent in the text', () => {
    expect(
      select(
        '合法图景',
        [
          [2, 3, '途', 0.9],
          [3, 4, '径', 0.8],
        ],
        () => false,
      ),
    ).toHaveLength(2);
    expect(select('他们受享', [[2, 4, '享受', 0.9]], () => false)).toEqual([]);
  });

  it('never overlaps corrections', () => {
    const edit = fc
      .tuple(
        fc.nat(6),
        fc.constantFrom([0, '法'], [1, ''], [1, '途'], [1, '径'], [2, '径途']),
        fc.integer({ min: 1, max: 99 }),
      )
      .map(([start, [length, text], percent]) => [start, start + length, text, percent / 100]);
    return fc.assert(
      fc.property(fc.array(edit, { maxLength: 20 }), (edits) => {
        const selected = select('和发图景和发图景', edits);
        selected.slice(1).forEach(([start], i) => expect(start).toBeGreaterThan(selected[i][1]));
      }),
    );
  });
});

describe('known misspellings', () => {
  it('hold an accepted variant under the default threshold', () => {
    expect(select('我的帐户', [[2, 3, '账', 0.99]])).toEqual([[2, 3, '账', 0.69]]);
  });

  it('correct an idiom that the network passes', () => {
    expect(select('这里是世外桃园')).toEqual([[6, 7, '源', 0.97]]);
    expect(select('他小心奕奕地走')).toEqual([[3, 5, '翼翼', 0.97]]);
  });

  it('only raise the odds of a short word', () => {
    expect(select('他被污陷了', [[2, 3, '诬', 0.2]])).toEqual([[2, 3, '诬', 0.93]]);
    expect(select('他被污陷了')).toEqual([]);
  });

  it('do not match across word boundaries or a gap', () => {
    expect(select('他坚持不解释')).toEqual([]);
    expect(select('你必须品尝')).toEqual([]);
    expect(select('发布署名文章', [[1, 2, '部', 0.2]])).toEqual([]);
    expect(select('世外桃园', [], (index) => index !== 1)).toEqual([]);
  });
});

describe('fixed phrases', () => {
  it.each([
    ['他总是胸有成烛', [6, 7, '竹']],
    ['床前明月胱，', [4, 5, '光']],
    ['真是画舌添族', [3, 4, '蛇'], [5, 6, '足']],
    ['他对此了如掌指', [5, 7, '指掌']],
  ])('correct %s without the network', (text, ...expected) => {
    expect(select(text)).toEqual(expected.map((edit) => [...edit, 0.94]));
  });

  it('only raise the odds of a missing character', () => {
    expect(select('他真是掩耳铃', [[5, 5, '盗', 0.5]])).toEqual([[5, 5, '盗', 0.82]]);
    expect(select('他真是掩耳铃')).toEqual([]);
  });

  it.each(['当时三国鼎立', '这是久攻不克的城', '大家互相推诿', '他们百年好合'])('leave %s alone', (text) => {
    expect(select(text)).toEqual([]);
  });

  it('leave a pun in quotation marks alone, whatever the network says', () => {
    expect(select('广告说"默默无蚊"', [[7, 8, '闻', 0.99]])).toEqual([]);
    expect(select('默默无"蚊"的夏天', [[4, 5, '闻', 0.99]])).toEqual([]);
    expect(select('他默默无蚊')).toHaveLength(1);
  });
});

describe('a doubled function word', () => {
  it.each(['我的的书', '他和和我去', '我在在公司'])('is extra in %s', (text) => {
    expect(select(text)).toEqual([[2, 3, '', 0.9]]);
  });

  it.each(['他现在在家', '这个目的的意义', '他的的确确来了', '为了了解情况', '这事不了了之'])(
    'is correct in %s',
    (text) => {
      expect(select(text)).toEqual([]);
    },
  );
});

describe('intentional text', () => {
  it('keeps a reduplicated verb, but not another repeated word', () => {
    const edits = [[4, 6, '', 0.9]];
    expect(select('我们研究研究', edits)).toEqual([]);
    expect(select('我们已经已经', edits)).toHaveLength(1);
  });

  it('keeps a stammer, but not a repeated character in narration', () => {
    expect(select('"我我不知道"', [[2, 3, '', 0.9]])).toEqual([]);
    expect(select('我我我不知道', [[2, 3, '', 0.9]])).toEqual([]);
    expect(select('其实我我不知道', [[3, 4, '', 0.9]])).toHaveLength(1);
  });

  it('inserts nothing before the first character of a wrapped line', () => {
    expect(select('装软件', [[0, 0, '安', 0.99]])).toEqual([]);
  });
});
