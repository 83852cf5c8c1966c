import { readFileSync } from 'node:fs';
import { getWorkPath, writeFile } from './files.ts';
import type { Example } from './labelled.ts';

export const [MIN_SENTENCE_LENGTH, MAX_SENTENCE_LENGTH] = [6, 128];

/** Writes source and target ids, interleaved, as uint16. */
export function writeExamples(name: string, examples: Example[]): void {
  const ids = examples
    .filter(({ targetIds }) => targetIds.length >= MIN_SENTENCE_LENGTH && targetIds.length <= MAX_SENTENCE_LENGTH)
    .flatMap(({ sourceIds, targetIds }) => sourceIds.flatMap((id, i) => [id, targetIds[i]]));
  writeFile(getWorkPath('examples', `${name}.u16`), Uint16Array.from(ids));
  console.log(`${name}: ${ids.length / 2} tokens`);
}

export const readTargetIds = (name: string): Uint16Array =>
  new Uint16Array(readFileSync(getWorkPath('examples', `${name}.u16`)).buffer).filter((_, i) => i % 2 === 1);
