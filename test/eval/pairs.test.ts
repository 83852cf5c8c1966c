import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parsePairs, parsePredictions } from '../../src/eval/pairs.ts';
import { formatRow, parseRows } from '../../src/eval/rows.ts';

const PAIRS = [
  { source: '他己经回家了。', target: '他已经回家了。' },
  { source: '"好"，这是我的的书。', target: '"好"，这是我的书。' },
];
const formatPairs = (formatPair) => PAIRS.map(({ source, target }) => `${formatPair(source, target)}\n`).join('');
const CLEAN = formatPairs((source, target) => `${source}\t${target}`);
const quoteCell = (cell) => `"${cell.replaceAll('"', '""')}"`;

describe('parsePairs', () => {
  it.each([
    ['an ID column', formatPairs((source, target) => `1\t${source}\t${target}`)],
    ['a Chinese category column', formatPairs((source, target) => `新闻\t${source}\t${target}`)],
    ['further columns', formatPairs((source, target) => `${source}\t${target}\t形近\t`)],
    ['surrounding whitespace', formatPairs((source, target) => ` ${source}\u3000\t${target} \r`)],
    ['spreadsheet quoting', formatPairs((source, target) => `${quoteCell(source)}\t${quoteCell(target)}`)],
    ['an English header', `Source\tTarget\n${CLEAN}`],
    ['a Chinese header', `错误句子\t正确句子\n${CLEAN}`],
    ['a title above the header', `测试集\t\n导出日期\t2020-01-01\n\nsource\ttarget\n${CLEAN}`],
    ['an unlisted header', `noisy\tclean\n${CLEAN}`],
    ['a header that swaps the columns', `target\tsource\n${formatPairs((source, target) => `${target}\t${source}`)}`],
    ['a repeated header', formatPairs((source, target) => `src\ttgt\n${source}\t${target}`)],
  ])('reads a file with %s', (_, text) => expect(parsePairs(text, 'a.tsv')).toEqual(PAIRS));

  it.each(['建糠\t健康', '原句\t原句', 'teh\tthe'])('reads the short pair %j', (line) => {
    const [source, target] = line.split('\t');
    expect(parsePairs(line, 'a.tsv')).toEqual([{ source, target }]);
  });

  it.each([
    ['一\t一\r\n\r\n二\r\n', 3],
    [formatPairs((source) => `1\t${source}`), 1],
    [formatPairs((source) => `新闻\t${source}`), 1],
    [CLEAN.replaceAll('\t', ','), 1],
    [`${CLEAN}他己经\t回家了。\t他已经回家了。`, 3],
  ])('rejects %j at line %d', (text, line) =>
    expect(() => parsePairs(text, 'a.tsv')).toThrow(`a.tsv:${line}: expected`),
  );
});

describe('parsePredictions', () => {
  it.each([formatPairs((_, target) => `${target} \t`), `source\toutput\n${CLEAN}`])('reads %j', (text) => {
    expect(parsePredictions(text, 'out', PAIRS)).toEqual(PAIRS.map(({ target }) => target));
  });

  it.each([formatPairs((_, target) => `${target}\t0.9`), `${PAIRS[1].target}\n${PAIRS[0].target}`])(
    'rejects %j',
    (text) => {
      expect(() => parsePredictions(text, 'out', PAIRS)).toThrow(/out:1: .* is not an output for the source/);
    },
  );
});

it('parses the rows that it formats', async () => {
  const cell = fc.string({ unit: fc.constantFrom('"', '好'), minLength: 1 });
  await fc.assert(
    fc.property(fc.array(cell, { minLength: 1 }), (cells) => {
      expect(parseRows(formatRow(cells))).toEqual([{ line: 1, cells }]);
    }),
    { numRuns: 500 },
  );
});
