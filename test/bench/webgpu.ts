import { readFileSync } from 'node:fs';

/** These give headless Chromium on Linux a hardware adapter, with half precision on NVIDIA. */
const GPU_ARGUMENTS = [
  '--enable-gpu',
  '--enable-unsafe-webgpu',
  '--ignore-gpu-blocklist',
  '--disable-vulkan-surface',
  '--use-angle=vulkan',
  '--use-vulkan=native',
  '--enable-features=Vulkan',
  '--enable-dawn-features=vulkan_enable_f16_on_nvidia',
];

/** Serves `standard`'s manifest without its half-precision graphs, for a sibling directory. */
export function serveSinglePrecisionManifest(_, response) {
  const manifest = JSON.parse(readFileSync('dist/embed/models/standard/manifest.json', 'utf8'));
  const files = Object.entries(manifest.files)
    .filter(([name]) => !name.endsWith('-half'))
    .map(([name, file]) => [name, { ...file, path: `../standard/${file.path}` }]);
  response.end(JSON.stringify({ ...manifest, files: Object.fromEntries(files) }));
}

export const measureWebGpu = ({ visit, plain }, text) =>
  visit(
    plain,
    (_, page) => {
      page.on('console', (message) => console.error(message.text()));
      return page.evaluate(async (given) => (await import('/bench/webgpu-page.js')).compareBackends(given), text);
    },
    process.platform === 'linux' ? GPU_ARGUMENTS : [],
  );
