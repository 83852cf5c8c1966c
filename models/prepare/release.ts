// Writes the manifests of the given model directories, or of all committed models if none is given.
import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { getPapersPath } from './files.ts';
import { writeBuiltInManifests } from './manifests.ts';
import { writePaperManifest } from './papers/manifest.ts';

const directories = parseArgs({ allowPositionals: true }).positionals.map((directory) => resolve(directory));
if (directories.length === 0) await writeBuiltInManifests();
for (const directory of directories.length > 0
  ? directories
  : readdirSync(getPapersPath()).map((name) => getPapersPath(name))) {
  await writePaperManifest(directory);
}
