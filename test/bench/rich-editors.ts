import { KEYS, typeKeys, visitBundle } from './rich-typing.ts';
import { lengthenText } from './texts.ts';

/** A keystroke in 100,000 characters in each editor of the examples page: the editor's own time, and what zhubi adds. */
export function measureRichEditors(harness, text) {
  const longText = lengthenText(text, 100_000);
  return visitBundle(harness, 'test/bench/rich-editors-page.js', async (call, page) => {
    const measureKeystroke = async (name, isChecked) => {
      const findingCount = await call('openDocument', name, longText, isChecked);
      if (isChecked && findingCount === 0) throw new Error(`${name} has no findings.`);
      const { keyMs } = await typeKeys(call, page);
      if (Math.abs((await call('findRelativeOffset', KEYS.join(''))) - 0.5) > 0.1)
        throw new Error(`${name} did not insert the keys in the middle of its content.`);
      return keyMs;
    };
    const names = await call('listEditors');
    // The first document only warms up the JIT compiler.
    await measureKeystroke(names[0], true);
    const figures = {};
    for (const name of names) {
      const [bareMs, checkedMs] = [await measureKeystroke(name, false), await measureKeystroke(name, true)];
      const prefix = name.toLowerCase().split(' ')[0];
      figures[`${prefix}BareMs`] = bareMs;
      figures[`${prefix}OverheadMs`] = checkedMs - bareMs;
    }
    return figures;
  });
}
