import { once } from 'node:events';
import { statSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { pipeline } from 'node:stream';
import { setTimeout } from 'node:timers/promises';
import { MISSPELT_SENTENCE } from '../support/texts.ts';
import { BASELINE, computeMedian } from './harness.ts';

/** 20 Mbit/s. */
const BYTES_PER_MS = 2500;
/** Timer delays up to this long are compensated, as a network's buffers would. */
const TIMER_TOLERANCE_MS = 20;

/** A slow link to the site at `url`, which all connections share. */
async function createThrottledProxy(url) {
  let linkIdleTime = 0;
  async function* throttle(chunks) {
    for await (const chunk of chunks) {
      linkIdleTime = Math.max(linkIdleTime, performance.now() - TIMER_TOLERANCE_MS) + chunk.length / BYTES_PER_MS;
      await setTimeout(Math.max(1, linkIdleTime - performance.now()));
      yield chunk;
    }
  }
  const link = createServer((socket) =>
    pipeline(socket, connect(new URL(url).port, '127.0.0.1'), throttle, socket, () => {}),
  );
  await once(link.listen(0, '127.0.0.1').unref(), 'listening');
  return `http://127.0.0.1:${link.address().port}/`;
}

export async function measureStartUp({ visit, plain }) {
  const measureCachedStart = (checker, text) =>
    visit(plain, async (call, page) => {
      const times = [];
      for (let load = 0; load < 4; load++) {
        times.push(await call(checker, text));
        await page.reload();
      }
      return computeMedian(times.slice(1));
    });
  return {
    baselineDownloadMs: statSync(`${BASELINE}/model.onnx`).size / BYTES_PER_MS,
    firstUnderlineMs: await visit(await createThrottledProxy(plain), (call) =>
      call('firstUnderline', MISSPELT_SENTENCE),
    ),
    baselineFromCacheMs: await measureCachedStart('baseline', [MISSPELT_SENTENCE]),
    fromCacheMs: await measureCachedStart('api', MISSPELT_SENTENCE),
  };
}
