import { fstatSync, writeFileSync } from 'node:fs';
import { getErrorMessage } from '../core/errors.ts';

export type OutputStream = typeof process.stdout | typeof process.stderr;

/** Resolves with false if the reader has closed the pipe, as `head` does. Rejects on any other incomplete write. */
export async function writeStream(stream: OutputStream, data: string | Uint8Array): Promise<boolean> {
  if (data.length === 0) return true;
  try {
    // On a regular file, `stream.write` ignores a short write. `writeFileSync` retries it, and throws the cause.
    if (fstatSync(stream.fd).isFile()) writeFileSync(stream.fd, data);
    else
      await new Promise<void>((resolve, reject) => stream.write(data, (error) => (error ? reject(error) : resolve())));
    return true;
  } catch (cause) {
    if (['EPIPE', 'ECONNRESET'].includes((cause as NodeJS.ErrnoException).code ?? '')) return false;
    const name = stream === process.stdout ? 'standard output' : 'standard error';
    throw new Error(`Could not write to ${name} (${getErrorMessage(cause)}). The output is incomplete.`, { cause });
  }
}
