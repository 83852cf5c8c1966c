import { beforeEach, expect, it, onTestFinished, vi } from 'vitest';
import { applyReplacements } from '../../src/core/span.ts';
import { EditorController } from '../../src/editors/controller.ts';

/** An editor without a DOM that reports its changes, as CodeMirror and ProseMirror do. */
function createMemoryAdapter(text) {
  let notifyListener;
  return {
    isComposing: false,
    decorations: [],
    getText: () => text,
    onChange: (listener) => (notifyListener = listener),
    applyEdits(edits, reportedChanges = edits) {
      text = applyReplacements(text, edits);
      notifyListener(reportedChanges);
      return true;
    },
    getSelection: () => undefined,
    onSelectionChange() {},
    setDecorations(spans) {
      this.decorations = spans.map(({ start }) => start);
    },
    setActiveDecoration() {},
    getVisibleSpan: () => ({ start: 0, end: text.length }),
  };
}

/** Opens `text` with a checker that suggests `replacement` for every `word`. */
async function openEditor(text, word = '己', replacement = '已') {
  const checkText = async (source) =>
    Array.from(source.matchAll(word), ({ index }) => ({
      start: index,
      end: index + word.length,
      text: word,
      suggestions: [{ text: replacement }],
    }));
  const adapter = createMemoryAdapter(text);
  const editor = new EditorController(adapter, checkText, () => {});
  editor.recheck();
  await vi.runAllTimersAsync();
  return { adapter, editor };
}

const listFixes = ({ findings }) => findings.map((finding) => ({ finding, suggestion: finding.suggestions[0] }));
const createInsertion = (offset, text) => ({ start: offset, end: offset, text });

beforeEach(() => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
});

it('decorates and fixes an editor through its adapter alone', async () => {
  const { adapter, editor } = await openEditor('他己经，她己经');
  expect([editor.state.type, adapter.decorations]).toEqual(['final', [1, 5]]);
  expect(editor.applyFixes(listFixes(editor))).toBe(true);
  expect([adapter.getText(), adapter.decorations]).toEqual(['他已经，她已经', []]);
});

it('maps findings through the changes that the editor reports', async () => {
  const { adapter } = await openEditor('己己己');
  adapter.applyEdits([createInsertion(0, '己己'), { start: 1, end: 2, text: '' }, createInsertion(3, '己')]);
  expect(adapter.decorations).toEqual([2, 3]);
});

it('infers the change if the reported changes do not produce the text', async () => {
  const { adapter } = await openEditor('他己经');
  adapter.applyEdits([createInsertion(0, '你好，')], [createInsertion(0, '，')]);
  expect(adapter.decorations).toEqual([4]);
});

it('rejects an outdated finding whose offsets now hold an equal character that is no error', async () => {
  const { adapter, editor } = await openEditor('他己经');
  const fixes = listFixes(editor);
  adapter.applyEdits([createInsertion(0, '自己说')]);
  expect([editor.applyFixes(fixes), adapter.getText()]).toEqual([false, '自己说他己经']);
});

it.each([
  ['葛城\u{E0100}。', '葛城', '葛市', '葛市。'],
  ['停机维\uFE00。', '停机维', '停机维护', '停机维\uFE00护。'],
])(
  'keeps a variation selector with its base character, and fixes once: %s',
  async (text, word, replacement, expected) => {
    const { adapter, editor } = await openEditor(text, word, replacement);
    const fixes = listFixes(editor);
    expect([editor.applyFixes(fixes), editor.applyFixes(fixes), adapter.getText()]).toEqual([true, false, expected]);
  },
);

it.each([
  ['debounces a character', '了', false, 'stale'],
  ['checks a finished sentence at once', '。', false, 'final'],
  ['checks a committed composition at once', '了', true, 'final'],
])('%s', async (_, typed, isComposed, expectedState) => {
  const { adapter, editor } = await openEditor('他己经');
  adapter.getSelection = () => ({ start: 4, end: 4 });
  adapter.isComposing = isComposed;
  adapter.applyEdits([createInsertion(3, typed)]);
  adapter.isComposing = false;
  adapter.applyEdits([]);
  await vi.advanceTimersByTimeAsync(1);
  expect(editor.state.type).toBe(expectedState);
});
