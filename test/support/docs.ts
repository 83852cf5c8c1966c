import { readFileSync } from 'node:fs';

/** A code block under a heading in docs/: the one at `index`, by default the first. */
export function readExample(page, heading, index = 0) {
  const sections = readFileSync(`docs/${page}`, 'utf8').split(/^#+ /m);
  const section = sections.find((text) => text.startsWith(`${heading}\n`));
  return [...section.matchAll(/^```\w*\n([^]*?)^```/gm)][index][1];
}
