// Writes the components of the common characters, from Gavin Grover's CJK Decomposition Data (MIT) in the hanzi package.
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { isCommonChinese } from '../../src/core/charsets.ts';
import { writeFile } from './files.ts';

/** Components side by side, stacked, or one around the other. */
const RECORD = /^(\p{sc=Han}):(?:a|d|s[a-z]*)(?:\/\w)?\((.+,.+)\)$/gmu;
/** What common fonts can draw. Any other component is only compared, so it gets a private-use code. */
const DRAWABLE = /^[\u2E80-\u2EF3\u4E00-\u9FFF]$/;
const FIRST_PRIVATE_CODE = 0xe000;

const source = createRequire(import.meta.url)('hanzi/lib/data/cjk-decomp.txt.js') as string;
const privateCodes = new Map<string, string>();
function encodeComponent(component: string): string {
  if (DRAWABLE.test(component)) return component;
  if (!privateCodes.has(component))
    privateCodes.set(component, String.fromCharCode(FIRST_PRIVATE_CODE + privateCodes.size));
  return privateCodes.get(component)!;
}

const entries = [...source.matchAll(RECORD)]
  .filter(([, character]) => isCommonChinese(character))
  .map(([, character, components]) => character + components.split(',').map(encodeComponent).join(''));
writeFile(join(import.meta.dirname, '../../src/text/components.json'), `${JSON.stringify(entries.sort().join(' '))}\n`);
console.log(`${entries.length} characters`);
