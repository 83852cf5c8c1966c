import { getErrorMessage, ZhubiError } from '../core/errors.ts';
import { getVersionedUrl, type FileEntry } from './manifest.ts';
import { computeSha256, type Bytes, type Files } from './files.ts';

type OnBytes = (count: number) => void;

const formatUrl = (url: URL): string => url.href.replace(url.search, '');

export function createCorruptFileError(url: URL, problem: string): ZhubiError {
  const advice = 'Retry, or run "zhubi assets DIR" to replace the asset directory.';
  return new ZhubiError('model', `The file ${formatUrl(url)} ${problem}. ${advice}`);
}

export async function readFileOrThrow(files: Files, url: URL, onBytes?: OnBytes): Promise<Bytes> {
  try {
    return await files.read(url, onBytes);
  } catch (cause) {
    const advice = 'Check the connection, and that the "assets" and "model" options name a whole directory.';
    throw new ZhubiError('download', `Could not load ${formatUrl(url)} (${getErrorMessage(cause)}). ${advice}`, {
      cause,
      url: formatUrl(url),
    });
  }
}

export async function fetchVerified(files: Files, entry: FileEntry, url: URL, onBytes?: OnBytes): Promise<Bytes> {
  const packed = await readFileOrThrow(files, url, onBytes);
  if (packed.length !== entry.bytes) {
    throw createCorruptFileError(
      url,
      `is truncated or replaced: expected ${entry.bytes} bytes, received ${packed.length}`,
    );
  }
  if ((await computeSha256(files, packed)) !== entry.sha256)
    throw createCorruptFileError(url, 'is corrupt: its hash is not the one listed');
  return packed;
}

/** A file's unpacked contents: from the store, or else fetched, verified and stored. */
export async function loadFile(files: Files, entry: FileEntry, base: URL | string, onBytes?: OnBytes): Promise<Bytes> {
  const url = getVersionedUrl(entry, base);
  // A stored file was verified as it arrived, and gzip's own checksum detects later corruption.
  const readStored = async (): Promise<Bytes | undefined> => {
    const stored = await files.store?.get(url);
    return stored && files.gunzip(stored).catch(() => undefined);
  };
  const fetchAndStore = async (): Promise<Bytes> => {
    const packed = await fetchVerified(files, entry, url, onBytes);
    await files.store?.put(url, packed);
    return files.gunzip(packed);
  };
  if (!files.store) return fetchAndStore();
  return (await readStored()) ?? files.store.runLocked(url, async () => (await readStored()) ?? fetchAndStore());
}
