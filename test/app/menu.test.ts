import { expect, it } from 'vitest';
import { chooseFromMenu, useEditor } from '../support/editor.ts';

const openEditor = useEditor();

it('links to the examples page', async () => {
  const page = await openEditor();
  await Promise.all([page.waitForNavigation({ waitUntil: 'domcontentloaded' }), chooseFromMenu(page, '#more a')]);
  expect(new URL(page.url()).pathname).toBe('/examples.html');
});
