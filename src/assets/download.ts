import pRetry, { AbortError } from 'p-retry';
import { getErrorMessage } from '../core/errors.ts';
import type { Bytes } from './files.ts';

/** A download that receives no data for this long fails, even if the connection stays open. */
const STALL_TIMEOUT_MS = 30_000;
/** Retries after 400 ms and after 1,600 ms. */
const RETRY_OPTIONS = { retries: 2, minTimeout: 400, factor: 4 };

export function download(url: URL, onBytes?: (byteCount: number) => void): Promise<Bytes> {
  const attemptDownload = (): Promise<Bytes> =>
    fetchBytes(url, onBytes).catch((cause: unknown) => {
      // p-retry retries a TypeError only if it recognizes the message, which for a truncated body varies by browser.
      throw cause instanceof TypeError ? new Error(getErrorMessage(cause), { cause }) : cause;
    });
  return pRetry(attemptDownload, RETRY_OPTIONS);
}

async function fetchBytes(url: URL, onBytes?: (byteCount: number) => void): Promise<Bytes> {
  const controller = new AbortController();
  const startTimer = (): ReturnType<typeof setTimeout> =>
    setTimeout(() => controller.abort(new Error(`no data for ${STALL_TIMEOUT_MS / 1000} s`)), STALL_TIMEOUT_MS);
  let timer = startTimer();
  try {
    // `no-cache` revalidates, so that a retry never reads the same corrupt copy from the HTTP cache.
    const { ok, status, body } = await fetch(url, { cache: 'no-cache', signal: controller.signal });
    if (!ok) throw status >= 500 || status === 429 ? new Error(`HTTP ${status}`) : new AbortError(`HTTP ${status}`);
    let byteCount = 0;
    const counter = new TransformStream<Bytes, Bytes>({
      transform(chunk, output): void {
        clearTimeout(timer);
        timer = startTimer();
        onBytes?.((byteCount += chunk.length));
        output.enqueue(chunk);
      },
    });
    return new Uint8Array(await new Response(body?.pipeThrough(counter)).arrayBuffer());
  } finally {
    clearTimeout(timer);
  }
}

/** Reads the gzip trailer. */
export const getUncompressedSize = ({ buffer, byteOffset, length }: Bytes): number =>
  new DataView(buffer).getUint32(byteOffset + length - 4, true);

/** Decompresses into one buffer. Concatenating the chunks would double the peak memory. */
export async function gunzip(compressed: Bytes): Promise<Bytes> {
  const output = new Uint8Array(getUncompressedSize(compressed));
  let length = 0;
  const appendChunk = (chunk: Bytes): void => output.set(chunk, (length += chunk.length) - chunk.length);
  await new Blob([compressed])
    .stream()
    .pipeThrough(new DecompressionStream('gzip'))
    .pipeTo(new WritableStream({ write: appendChunk }));
  return output;
}
