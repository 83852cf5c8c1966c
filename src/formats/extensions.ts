import type { FormatName } from '../core/format.ts';

/** A `.txt` file has no format, so that closed code spans and fences in it are left alone. */
export const FORMAT_BY_EXTENSION: ReadonlyMap<string, FormatName | undefined> = new Map([
  ['txt', undefined],
  ...Object.entries({
    markdown: ['md', 'markdown', 'mdx'],
    html: ['html', 'htm', 'xhtml', 'vue', 'xml'],
    json: ['json', 'jsonc', 'arb'],
    yaml: ['yaml', 'yml'],
    po: ['po'],
    srt: ['srt'],
    vtt: ['vtt'],
    ass: ['ass', 'ssa'],
  }).flatMap(([format, extensions]) => extensions.map((extension) => [extension, format as FormatName] as const)),
]);
