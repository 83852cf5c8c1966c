import { bytesToHex } from '@noble/hashes/utils.js';

export type Bytes = Uint8Array<ArrayBuffer>;

/** Verified model files, kept between visits. It may lose any entry, and its own failures are never thrown. */
export interface Store {
  has(url: URL): Promise<boolean>;
  get(url: URL): Promise<Bytes | undefined>;
  put(url: URL, bytes: Bytes): Promise<void>;
  /** The same, for bytes with no checksum of their own. A corrupt entry counts as missing. */
  getChecked(url: URL): Promise<Bytes | undefined>;
  putChecked(url: URL, bytes: Bytes): Promise<void>;
  /** Runs `job` while no other tab holds the lock on `url`, so that only one tab downloads a file. */
  runLocked<T>(url: URL, job: () => Promise<T>): Promise<T>;
}

export interface Files {
  /** Calls `onBytes` with the number of bytes read so far. */
  read(url: URL, onBytes?: (count: number) => void): Promise<Bytes>;
  /** Synchronous, as hexadecimal. `computeSha256()` uses it where `crypto.subtle` is missing. */
  sha256(bytes: Bytes): string;
  gunzip(compressed: Bytes): Promise<Bytes>;
  store?: Store;
}

/** Prefers `crypto.subtle`, which is native and does not block the thread. Pages on plain HTTP lack it. */
export async function computeSha256(files: Files, bytes: Bytes): Promise<string> {
  const subtle = crypto.subtle as SubtleCrypto | undefined;
  return subtle ? bytesToHex(new Uint8Array(await subtle.digest('SHA-256', bytes))) : files.sha256(bytes);
}
