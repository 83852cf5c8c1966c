// Documents of edited text, for measuring the document-level rules.
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { getDataPath } from '../../models/prepare/files.ts';
import { splitLines } from '../../src/eval/pairs.ts';

/** The corpus marks no document boundaries, so a document is a run of consecutive lines of at least this length. */
const DOCUMENT_LENGTH = 2000;

/** The sources whose names match `pattern`. */
export const listSources = (pattern = /./) =>
  readdirSync(getDataPath('corpus'))
    .map((file) => file.replace('.txt.xz', ''))
    .filter((name) => pattern.test(name));

export const readSourceLines = (source) =>
  splitLines(execFileSync('xz', ['-dc', getDataPath('corpus', `${source}.txt.xz`)], { maxBuffer: 2 ** 30 }).toString());

export function sampleEvenly(items, maxCount) {
  const count = Math.min(maxCount, items.length);
  return Array.from({ length: count }, (_, index) => items[Math.floor((index * items.length) / count)]);
}

/** At most `count` evenly spaced documents of `source`. The parts `dev` and `report` take alternate blocks of ten. */
export function readDocuments(source, part, count, length = DOCUMENT_LENGTH) {
  const documents = [''];
  for (const line of readSourceLines(source)) {
    if (documents.at(-1).length >= length) documents.push('');
    documents[documents.length - 1] += `${line}\n`;
  }
  const inPart = documents.filter((_, index) => ['dev', 'report'][Math.floor(index / 10) % 2] === part);
  return sampleEvenly(inPart, count);
}

/** A finding with its first suggestion and its context, on one line. */
export const formatInContext = (text, { start, end, suggestions }, radius = 20) =>
  `${text.slice(Math.max(0, start - radius), start)}⟦${text.slice(start, end)}→${suggestions[0].text}⟧${text.slice(end, end + radius)}`.replaceAll(
    '\n',
    '⏎',
  );
