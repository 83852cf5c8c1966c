import { expect, it } from 'vitest';
import { applyReplacements } from '../../src/core/span.ts';
import { SAMPLE_RULE, SAMPLES } from '../formats/samples.ts';
import { importLibrary, useHost } from '../support/host.ts';

const openHost = useHost();

it('parses every format in the worker', async () => {
  const library = await importLibrary(await openHost(''));
  const results = await library.evaluate(
    async ({ createChecker }, dictionary, samples) => {
      const checker = await createChecker({ model: 'lite', dictionary });
      return Promise.all(samples.map(({ source, format }) => checker.check(source, { format })));
    },
    SAMPLE_RULE,
    SAMPLES,
  );
  for (const [index, { source, fixed }] of SAMPLES.entries()) {
    const fixes = results[index].filter(({ confidence }) => confidence === 1);
    const replacements = fixes.map((finding) => ({ ...finding, text: finding.suggestions[0].text }));
    expect(applyReplacements(source, replacements)).toBe(fixed);
  }
});
