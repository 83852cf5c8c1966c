import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { browserStore } from './browser-store.ts';
import { download, gunzip } from './download.ts';
import type { Files } from './files.ts';

export const browserFiles: Files = {
  read: download,
  sha256: (bytes) => bytesToHex(sha256(bytes)),
  gunzip,
  store: browserStore,
};
