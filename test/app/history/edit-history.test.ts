import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { EditHistory } from '../../../src/app/history/edit-history.ts';
import { surrogateText } from '../../support/texts.ts';

const createState = (text) => ({ text, ignored: [], caret: text.length });

it('EditHistory undoes to the initial state and redoes to the last, through every unmerged state', () => {
  const arbitraryEdits = fc.uniqueArray(fc.tuple(surrogateText, fc.boolean()), { selector: ([text]) => text });
  fc.assert(
    fc.property(arbitraryEdits, (edits) => {
      const history = new EditHistory(createState('初'));
      const expected = ['初'];
      for (const [text, merge] of edits) {
        history.record(createState(text), { merge });
        if (merge && expected.length > 1) expected.pop();
        expected.push(text);
      }
      for (const text of expected.slice(0, -1).reverse()) expect(history.undo().text).toBe(text);
      expect(history.undo()).toBeUndefined();
      for (const text of expected.slice(1)) expect(history.redo().text).toBe(text);
      expect(history.redo()).toBeUndefined();
    }),
  );
});

it('EditHistory drops its oldest steps beyond 50 million stored characters', () => {
  const history = new EditHistory(createState(''));
  for (const character of 'abcdefgh') history.record(createState(character.repeat(5_000_000)));
  const firstCharacters = [];
  while (history.canUndo) firstCharacters.push(history.undo().text[0]);
  expect(firstCharacters.join('')).toBe('gfedc');
});
