// In each sample, 安装 is prose and 按装 is not. Misspelling every 安 gives a source whose exact fix is the sample.
import { readFileSync } from 'node:fs';

export const SAMPLE_RULE = '按装→安装';

const FILE_NAMES = {
  markdown: 'guide.md',
  html: 'page.html',
  json: 'locale.json',
  yaml: 'locale.yaml',
  po: 'locale.po',
  srt: 'movie.srt',
  vtt: 'movie.vtt',
  ass: 'movie.ass',
};

export const SAMPLES = Object.entries(FILE_NAMES).map(([format, name]) => {
  const fixed = readFileSync(`test/fixtures/formats/${name}.sample`, 'utf8');
  const source = fixed.replaceAll('安', '按').replace(/5b89/gi, '6309').replaceAll('&#23433;', '&#25353;');
  return { format, name, source, fixed };
});
