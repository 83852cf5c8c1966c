import { expect, it } from 'vitest';
import { useEditor } from '../support/editor.ts';
import { MISSPELT_SENTENCE } from '../support/texts.ts';
import { getFindings } from '../support/user.ts';

const openEditor = useEditor();

it('starts no check when a finding is ignored, with or without a profile', async () => {
  const page = await openEditor({ text: `${MISSPELT_SENTENCE}\n${MISSPELT_SENTENCE}\n这家店的服务态渡很好。` });
  const resolveFinding = (method, index) =>
    page.$eval('zhubi-check', (check, name, i) => (check[name](check.findings.at(i)), check.status), method, index);
  expect(await getFindings(page)).toHaveLength(3);
  expect(await resolveFinding('ignore', -1)).toBe('ready');

  await resolveFinding('fix', 0);
  expect(await getFindings(page)).toHaveLength(1);
  expect(await page.$eval('zhubi-check', ({ profile }) => profile.edits)).toMatchObject([{ typed: '己', accepted: 1 }]);
  expect(await resolveFinding('ignore', 0)).toBe('ready');
});
