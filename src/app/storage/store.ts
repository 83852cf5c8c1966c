// The user's data in IndexedDB. docs/editor.md specifies the format; an incompatible change needs a migration.
import { openDB, type DBSchema, type IDBPDatabase, type IDBPObjectStore, type IDBPTransaction } from 'idb';
import type { Profile, Sensitivity } from '../../core/api.ts';
import type { Span } from '../../core/span.ts';
import type { FileFormat } from '../files/file-format.ts';
import type { LanguageSetting } from '../language/language.ts';

const FORMAT_VERSION = 2;
const STORE_NAMES = ['current', 'earlier', 'preferences', 'sources'] as const;

/** A Word document as it was opened. It is stored once, however often its drafts are. */
export interface WordSource {
  /** The SHA-256 of `bytes`, in hexadecimal. */
  id: string;
  bytes: Uint8Array<ArrayBuffer>;
  /** The text that was read from `bytes`. A draft's changes are its differences from this. */
  text: string;
}

export interface Draft {
  text: string;
  /** The file name to save it under. */
  name: string;
  /** The default is UTF-8 with LF line endings. */
  format?: FileFormat;
  caret: number;
  ignored: readonly Span[];
  source?: WordSource;
  /** Whether `source` is saved with tracked changes. The default is true. */
  tracksChanges?: boolean;
}

interface StoredDraft extends Omit<Draft, 'source'> {
  sourceId?: string;
}

export interface ArchivedDraft extends StoredDraft {
  /** When it was archived, in milliseconds since 1970. */
  time: number;
}

export interface Preferences {
  language: LanguageSetting;
  sensitivity: Sensitivity;
  /** Whether the punctuation rules are on. */
  punctuation: boolean;
  /** One entry per line. */
  dictionary: string;
  profile: Profile;
}

interface Schema extends DBSchema {
  /** `revision` counts the writes of `draft`, so that a tab can detect another tab's write. */
  current: { key: 'draft' | 'revision'; value: StoredDraft | number };
  /** The archived drafts. */
  earlier: { key: number; value: ArchivedDraft; indexes: { sourceId: string } };
  preferences: { key: keyof Preferences; value: Preferences[keyof Preferences] };
  sources: { key: string; value: WordSource };
}

type WriteTransaction = IDBPTransaction<Schema, typeof STORE_NAMES, 'readwrite'>;

let connection: Promise<IDBPDatabase<Schema>> | undefined;

async function getDatabase(): Promise<IDBPDatabase<Schema>> {
  const resetConnection = (): void => (connection = undefined);
  const database = (connection ??= openDB<Schema>('zhubi', FORMAT_VERSION, {
    upgrade(db, storedVersion, _, transaction) {
      if (storedVersion < 1) {
        db.createObjectStore('current');
        db.createObjectStore('earlier', { autoIncrement: true });
        db.createObjectStore('preferences');
      }
      if (storedVersion < 2) {
        db.createObjectStore('sources', { keyPath: 'id' });
        transaction.objectStore('earlier').createIndex('sourceId', 'sourceId');
      }
    },
    // A later release, in another tab, is waiting to migrate.
    blocking() {
      void database.then((db) => db.close());
      resetConnection();
    },
    terminated: resetConnection,
  }));
  database.catch(resetConnection);
  return database;
}

/** Runs `callback` in one transaction, and resolves once that is committed. */
async function runTransaction<T>(callback: (transaction: WriteTransaction) => Promise<T>): Promise<T> {
  const transaction = (await getDatabase()).transaction(STORE_NAMES, 'readwrite');
  try {
    const [result] = await Promise.all([callback(transaction), transaction.done]);
    return result;
  } catch (error) {
    // The requests of an aborted transaction fail with AbortError; the transaction has the cause.
    throw transaction.error ?? error;
  }
}

const addToArchive = (transaction: WriteTransaction, draft: StoredDraft): Promise<number> =>
  transaction.objectStore('earlier').add({ ...draft, time: Date.now() });

/** Stores the draft's source unless it is there. Another tab may have deleted it since this one last wrote. */
async function detachSource(transaction: WriteTransaction, { source, ...draft }: Draft): Promise<StoredDraft> {
  if (!source) return draft;
  const store = transaction.objectStore('sources');
  if ((await store.getKey(source.id)) === undefined) await store.put(source);
  return { ...draft, sourceId: source.id };
}

/** `loadedSource` is used if it matches. A draft whose source is missing becomes a text file. */
export async function attachSource({ sourceId, ...draft }: StoredDraft, loadedSource?: WordSource): Promise<Draft> {
  if (sourceId === undefined) return draft;
  const source = loadedSource?.id === sourceId ? loadedSource : await (await getDatabase()).get('sources', sourceId);
  return source ? { ...draft, source } : { ...draft, name: `${draft.name}.txt` };
}

/** Deletes the sources that neither the current draft nor an archived one refers to. */
export function deleteUnusedSources(): Promise<void> {
  return runTransaction(async (transaction) => {
    const [store, archiveIndex] = [
      transaction.objectStore('sources'),
      transaction.objectStore('earlier').index('sourceId'),
    ];
    const draft = (await transaction.objectStore('current').get('draft')) as StoredDraft | undefined;
    for (const id of await store.getAllKeys())
      if (id !== draft?.sourceId && (await archiveIndex.count(id)) === 0) await store.delete(id);
  });
}

export async function readDraft(loadedSource?: WordSource): Promise<{ draft?: Draft; revision: number }> {
  const { store } = (await getDatabase()).transaction('current');
  const [draft, revision = 0] = await Promise.all([store.get('draft'), store.get('revision')]);
  return {
    draft: draft === undefined ? undefined : await attachSource(draft as StoredDraft, loadedSource),
    revision: revision as number,
  };
}

/** Writes a draft that is based on `baseRevision`. A different draft written since then is archived first. */
export function writeDraft(draft: Draft, baseRevision: number): Promise<{ revision: number; hasConflict: boolean }> {
  return runTransaction(async (transaction) => {
    const store = transaction.objectStore('current');
    const storedRevision = ((await store.get('revision')) ?? 0) as number;
    const other = storedRevision === baseRevision ? undefined : ((await store.get('draft')) as StoredDraft | undefined);
    const hasConflict =
      other !== undefined && other.text !== '' && (other.text !== draft.text || other.sourceId !== draft.source?.id);
    if (hasConflict) await addToArchive(transaction, other);
    const revision = storedRevision + 1;
    await Promise.all([store.put(await detachSource(transaction, draft), 'draft'), store.put(revision, 'revision')]);
    return { revision, hasConflict };
  });
}

export const archiveDraft = (draft: Draft): Promise<number> =>
  runTransaction(async (transaction) => addToArchive(transaction, await detachSource(transaction, draft)));

export async function deleteArchivedDraft(key: number): Promise<void> {
  await (await getDatabase()).delete('earlier', key);
  await deleteUnusedSources();
}

/** Newest first. */
export async function readArchivedDrafts(): Promise<[key: number, draft: ArchivedDraft][]> {
  const { store } = (await getDatabase()).transaction('earlier');
  const [keys, drafts] = await Promise.all([store.getAllKeys(), store.getAll()]);
  return keys.map((key, index): [number, ArchivedDraft] => [key, drafts[index]]).reverse();
}

async function collectPreferences(
  store: Pick<IDBPObjectStore<Schema, typeof STORE_NAMES, 'preferences'>, 'getAllKeys' | 'getAll'>,
): Promise<Partial<Preferences>> {
  const [names, values] = await Promise.all([store.getAllKeys(), store.getAll()]);
  return Object.fromEntries(names.map((name, index) => [name, values[index]]));
}

export const readPreferences = async (): Promise<Partial<Preferences>> =>
  collectPreferences((await getDatabase()).transaction('preferences').store);

/** `getChanges` receives the stored values, which another tab may have changed, and returns those to write. */
export function writePreferences(getChanges: (stored: Partial<Preferences>) => Partial<Preferences>): Promise<unknown> {
  return runTransaction(async (transaction) => {
    const store = transaction.objectStore('preferences');
    const changes = Object.entries(getChanges(await collectPreferences(store)));
    return Promise.all(changes.map(([name, value]) => store.put(value, name as keyof Preferences)));
  });
}
