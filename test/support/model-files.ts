// Files of the built models, selected from their manifests so that tests do not depend on file names.
import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { respondWith } from './site.ts';

/** The files of `model`, largest first. Each `path` is absolute within the asset directory. */
export function listModelFiles(model) {
  const { files } = JSON.parse(readFileSync(`dist/embed/models/${model}/manifest.json`, 'utf8'));
  return Object.values(files)
    .map((file) => ({ ...file, path: posix.join('/models', model, file.path) }))
    .toSorted((a, b) => b.bytes - a.bytes);
}

/** The paths that `standard` lists and `lite` does not, largest file first. */
export function listStandardOnlyPaths() {
  const litePaths = new Set(listModelFiles('lite').map(({ path }) => path));
  return listModelFiles('standard')
    .map(({ path }) => path)
    .filter((path) => !litePaths.has(path));
}

export const getLargestLitePath = () => listModelFiles('lite')[0].path;

const SMALL_NETWORK_DIRECTORY = 'models/papers/cac';

/**
 * Returns `routes` that serve a paper's small network as `standard`, and `weightsPath`, the path of its weights. It is
 * downloaded, stored, self-tested and run on onnxruntime as the encoder is, but loads much faster.
 */
export function createSmallStandard() {
  const manifest = JSON.parse(readFileSync(join(SMALL_NETWORK_DIRECTORY, 'manifest.json'), 'utf8'));
  const litePathsByHash = new Map(listModelFiles('lite').map(({ sha256, path }) => [sha256, path]));
  const getOwnPath = (name) => `/models/standard/small-${name}.bin`;
  const routes = {};
  for (const [name, file] of Object.entries(manifest.files)) {
    const litePath = litePathsByHash.get(file.sha256);
    if (!litePath) {
      const contents = readFileSync(join(SMALL_NETWORK_DIRECTORY, file.path));
      routes[getOwnPath(name)] = respondWith('application/octet-stream', contents);
    }
    file.path = posix.relative('/models/standard', litePath ?? getOwnPath(name));
  }
  const json = JSON.stringify({ ...manifest, name: 'standard' });
  routes['/models/standard/manifest.json'] = respondWith('application/json', json);
  return { routes, weightsPath: getOwnPath(manifest.encoder.weights[0]) };
}
