// Chromium, and a site that serves it both checkers.
import { readFileSync } from 'node:fs';
import puppeteer from 'puppeteer-core';
import sirv from 'sirv';
import { getChromeArguments, findBrowser } from '../support/install-browsers.ts';
import { ISOLATION_HEADERS, respondWithHtml, serve } from '../support/site.ts';
import { serveSinglePrecisionManifest } from './webgpu.ts';

export const BASELINE = 'models/work/baseline';

const MOUNTS = {
  '/bench': 'test/bench',
  '/baseline': BASELINE,
  '/ort': 'node_modules/onnxruntime-web/dist',
  '/tokenizers': 'node_modules/@huggingface/tokenizers/dist',
};
const PAGE = `<html lang="zh-CN"><textarea cols="80" rows="30" spellcheck="false"></textarea><script type="module" src="/bench/page.js"></script>`;

function getRoute(path) {
  if (path === '/') return respondWithHtml(PAGE);
  if (path === '/models/single/manifest.json') return serveSinglePrecisionManifest;
  const mount = Object.keys(MOUNTS).find((prefix) => path.startsWith(`${prefix}/`));
  return (
    mount &&
    ((request, response) =>
      sirv(MOUNTS[mount], { dev: true })(Object.assign(request, { url: path.slice(mount.length) }), response))
  );
}

export const computeMedian = (numbers) => numbers.toSorted((a, b) => a - b)[Math.floor(numbers.length / 2)];

export async function openHarness() {
  const routes = new Proxy({}, { get: (_, path) => getRoute(path) });
  const [plain, isolated] = await Promise.all(
    [{}, ISOLATION_HEADERS].map((headers) => serve('dist/embed', { routes, headers })),
  );
  const executablePath = await findBrowser('chrome');

  /** Runs `use` in a new browser with an empty profile. Without isolation, WASM has one thread. */
  async function visit(url, use, extraArguments = []) {
    const args = [...getChromeArguments(), ...extraArguments];
    const browser = await puppeteer.launch({ executablePath, args, protocolTimeout: 3_600_000 });
    try {
      const [page] = await browser.pages();
      await page.goto(url);
      const call = (name, ...methodArguments) =>
        page.evaluate((method, values) => window.bench[method](...values), name, methodArguments);
      return await use(call, page);
    } finally {
      await browser.close();
    }
  }
  return {
    visit,
    plain: plain.url,
    isolated: isolated.url,
    close: () => [plain, isolated].forEach((site) => site.close()),
  };
}

/** In MB, for the page's process, which holds its workers. `VmHWM` is its peak and `VmRSS` the current value. */
export async function readMemory(page, fieldName) {
  if (process.platform !== 'linux') return NaN;
  const { processInfo } = await (await page.browser().target().createCDPSession()).send('SystemInfo.getProcessInfo');
  const readKilobytes = ({ id }) =>
    Number(readFileSync(`/proc/${id}/status`, 'utf8').match(`${fieldName}:\\s*(\\d+)`)[1]);
  return Math.max(...processInfo.filter(({ type }) => type === 'renderer').map(readKilobytes)) / 1024;
}
