// write-file-atomic is not used: it ignores short writes and a failed chown, and breaks hard links.
import { randomUUID } from 'node:crypto';
import type { Stats } from 'node:fs';
import { open, readFile, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { getErrorMessage } from '../core/errors.ts';

/** A read-only directory, an owner that the user cannot assign, or a bind-mounted file. */
const RENAME_UNAVAILABLE_CODES = ['EACCES', 'EPERM', 'EROFS', 'EINVAL', 'EBUSY'];

/** The length is independent of the target's name, which may be at the file system's limit. */
const createTemporaryPath = (directory: string): string => join(directory, `.zhubi-${randomUUID()}`);

async function replaceByRename(path: string, bytes: Uint8Array, original?: Stats): Promise<void> {
  const temporaryPath = createTemporaryPath(dirname(path));
  const handle = await open(temporaryPath, 'wx', original && 0o600);
  try {
    try {
      if (original) {
        await handle.chown(original.uid, original.gid);
        await handle.chmod(original.mode);
      }
      await handle.writeFile(bytes);
      await handle.sync();
    } finally {
      await handle.close();
    }
    await rename(temporaryPath, path);
  } finally {
    await rm(temporaryPath, { force: true });
  }
}

/** Truncates last, so that the blocks of the original stay allocated for a rollback. */
async function overwriteFile(path: string, bytes: Uint8Array): Promise<void> {
  const handle = await open(path, 'r+');
  try {
    await handle.writeFile(bytes);
    await handle.truncate(bytes.length);
    await handle.sync();
  } finally {
    await handle.close();
  }
}

/** Keeps the inode. A backup exists for as long as the file may be partly written. */
async function replaceInPlace(path: string, bytes: Uint8Array): Promise<void> {
  const original = await readFile(path);
  const backupPath = createTemporaryPath(tmpdir());
  let isBackupNeeded = false;
  try {
    await writeFile(backupPath, original, { flag: 'wx', mode: 0o600, flush: true });
    await overwriteFile(path, bytes).catch(async (cause: unknown) => {
      await overwriteFile(path, original).catch(() => undefined);
      isBackupNeeded = !(await readFile(path).catch(() => undefined))?.equals(original);
      throw isBackupNeeded
        ? new Error(`${getErrorMessage(cause)}; the original is saved as ${backupPath}`, { cause })
        : cause;
    });
  } finally {
    if (!isBackupNeeded) await rm(backupPath, { force: true });
  }
}

async function replaceFile(file: string, bytes: Uint8Array): Promise<void> {
  const original = await stat(file).catch(() => undefined);
  if (!original) return replaceByRename(file, bytes);
  if (!original.isFile()) return writeFile(file, bytes);
  const path = await realpath(file);
  // A rename would succeed on a read-only file.
  await (await open(path, 'r+')).close();
  if (original.nlink > 1) return replaceInPlace(path, bytes);
  return replaceByRename(path, bytes, original).catch((error: NodeJS.ErrnoException) => {
    if (RENAME_UNAVAILABLE_CODES.includes(error.code ?? '')) return replaceInPlace(path, bytes);
    throw error;
  });
}

/** Writes all of `bytes`, or rejects with the previous contents kept. Keeps the mode, the owner and all links. */
export async function writeFileSafely(file: string, bytes: Uint8Array): Promise<void> {
  await replaceFile(file, bytes).catch((cause: unknown) => {
    throw new Error(`Could not write ${file} (${getErrorMessage(cause)}).`, { cause });
  });
}
