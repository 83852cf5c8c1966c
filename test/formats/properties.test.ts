import * as fc from 'fast-check';
import { po } from 'gettext-parser';
import { parseHTML } from 'linkedom';
import { describe, expect, it } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { ZhubiError } from '../../src/core/errors.ts';
import { applyReplacements } from '../../src/core/span.ts';
import { extractProse } from '../../src/formats/prose.ts';
import { SAMPLES } from './samples.ts';

const identity = (text) => text;
const toUnicodeEscapes = (text) => text.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16)}`);
const toReferences = (text) => text.replace(/./gu, (character) => `&#${character.codePointAt(0)};`);
const wrapIn = (before, after) => (text) => before + text + after;

/** `styles` write a run of prose. `read` is an independent parser, where one is installed. */
const SYNTAXES = {
  plain: { wrap: identity, styles: [identity] },
  markdown: {
    wrap: wrapIn('> 头', '尾\n'),
    styles: [
      identity,
      toReferences,
      wrapIn('甲**', '**乙'),
      wrapIn('[', '](链.md)'),
      wrapIn('\n> ', ''),
      wrapIn('<b>', '</b>'),
    ],
  },
  html: {
    wrap: wrapIn('<p id="码">', '</p>'),
    styles: [identity, toReferences, wrapIn('<a href="链">', '</a>甲'), wrapIn('<!--注-->', '')],
    read: (source) => parseHTML(source).document.querySelector('p').textContent,
  },
  json: {
    wrap: wrapIn('{"键":\n"', '"}'),
    styles: [identity, toUnicodeEscapes],
    read: (source) => JSON.parse(source).键,
  },
  yaml: {
    wrap: wrapIn('键: "', '"\n'),
    styles: [identity, toUnicodeEscapes, wrapIn('\\\n  ', '')],
    read: (source) => parseYaml(source).键,
  },
  po: {
    wrap: wrapIn('msgid "键"\nmsgstr "', '"\n'),
    styles: [identity, wrapIn('"\n"', '')],
    read: (source) => po.parse(source).translations[''].键.msgstr[0],
  },
  srt: { wrap: wrapIn('1\n00:00:01,000 --> 00:00:02,000\n', '\n'), styles: [identity, wrapIn('<i>', '</i>')] },
  vtt: {
    wrap: wrapIn('WEBVTT\n\n00:01.000 --> 00:02.000\n', '\n'),
    styles: [identity, toReferences, wrapIn('<c.类>', '</c>')],
  },
  ass: { wrap: wrapIn('[Events]\nDialogue: 0,0,0,式,,,,,,', '\n'), styles: [identity, wrapIn('{\\fn体}', '')] },
};

const anyProse = fc.string({ unit: fc.constantFrom(...'的按装𠮷'), minLength: 1, maxLength: 4 });
const removeProse = (source) => source.replace(/[的按装𠮷甲乙头尾]|\\u\w{4}|&#\d+;/gu, '');
const createFinding = (text, start, end, replacement) => ({
  start,
  end,
  text: text.slice(start, end),
  suggestions: [{ text: replacement }],
});

describe.each(Object.entries(SYNTAXES))('%s', (format, { wrap, styles, read }) => {
  it('changes only the characters of a fix, wherever markup and escapes split it', async () => {
    const anyRuns = fc.array(fc.tuple(anyProse, fc.constantFrom(...styles)), { minLength: 1, maxLength: 6 });
    let [runCount, mappedCount] = [0, 0];
    await fc.assert(
      fc.asyncProperty(
        anyRuns,
        fc.nat(),
        fc.nat(3),
        anyProse,
        fc.boolean(),
        async (runs, index, extent, replacement, isCrlf) => {
          const source = wrap(runs.map(([text, style]) => style(text)).join('')).replaceAll(
            '\n',
            isCrlf ? '\r\n' : '\n',
          );
          const prose = await extractProse(source, format);
          if (read) expect(prose.text).toBe(read(source));
          const characters = [...prose.text.matchAll(/\p{sc=Han}/gu)];
          const first = index % characters.length;
          const last = characters[Math.min(first + extent, characters.length - 1)];
          const finding = createFinding(prose.text, characters[first].index, last.index + last[0].length, replacement);
          const [mapped] = prose.mapFindings([finding]);
          runCount++;
          // Only a deletion can be impossible: it may leave a pair of delimiters empty.
          if (!mapped) return void expect([...replacement].length).toBeLessThan([...finding.text].length);
          mappedCount++;
          const fixed = applyReplacements(source, [{ ...mapped, text: mapped.suggestions[0].text }]);
          const expected = applyReplacements(prose.text, [{ ...finding, text: replacement }]);
          expect(mapped.text).toBe(source.slice(mapped.start, mapped.end));
          expect(removeProse(fixed)).toBe(removeProse(source));
          expect(read ? read(fixed) : (await extractProse(fixed, format)).text).toBe(expected);
        },
      ),
      { numRuns: 300 },
    );
    expect(mappedCount / runCount).toBeGreaterThan(0.85);
  });
});

it.each(SAMPLES)(
  'maps a corrupt $format source within its bounds, or rejects it as input',
  async ({ format, source }) => {
    const anyEdit = fc.tuple(
      fc.nat(source.length),
      fc.nat(8),
      fc.constantFrom('', ...'"\'\\<>{}[]&#*`$|:-\n\r \t', '\uD842'),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(anyEdit, { maxLength: 8 }), async (edits) => {
        const corrupt = edits.reduce(
          (text, [at, length, inserted]) => text.slice(0, at) + inserted + text.slice(at + length),
          source,
        );
        const prose = await extractProse(corrupt, format).catch(
          (error) => void expect(error).toBeInstanceOf(ZhubiError),
        );
        if (!prose) return;
        const findings = [...prose.text.matchAll(/装/g)].map(({ index }) =>
          createFinding(prose.text, index, index + 1, '状'),
        );
        const mapped = prose.mapFindings(findings);
        expect(mapped).toHaveLength(findings.length);
        for (const { text } of mapped) expect(text).toMatch(/^(?:装|.*88c5;?)$/i);
      }),
      { numRuns: 200 },
    );
  },
);
