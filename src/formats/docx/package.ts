// The zip container (Open Packaging Conventions): its parts and their relationships.
import {
  ERR_ENCRYPTED,
  Uint8ArrayReader,
  Uint8ArrayWriter,
  ZipReader,
  ZipWriter,
  type FileEntry,
} from '@zip.js/zip.js/lib/zip-core-custom.js';
import { getErrorMessage } from '../../core/errors.ts';
import { DocxError, MAX_DOCX_BYTES, MAX_PART_COUNT, MAX_XML_BYTES } from './errors.ts';
import { walkXml } from './xml.ts';

const ZIP_SIGNATURE = [0x50, 0x4b];
/** A compound file holds a `.doc`, or a `.docx` that has a password. */
const COMPOUND_FILE_SIGNATURE = [0xd0, 0xcf, 0x11, 0xe0];
const ZIP_OPTIONS = { useWebWorkers: false };
/** Plain zip 2.0 entries without extra fields. */
const XML_ENTRY_OPTIONS = { extendedTimestamp: false, msDosCompatible: true, versionMadeBy: 20 };

export interface Relationship {
  id: string;
  /** The last segment of the type's URI, such as `header`. */
  type: string;
  partName: string;
}

const startsWith = (bytes: Uint8Array, signature: number[]): boolean =>
  signature.every((byte, index) => bytes[index] === byte);

/** Part names are case-insensitive, and some producers write backslashes. */
const normalizePartName = (name: string): string => name.replaceAll('\\', '/').replace(/^\//, '').toLowerCase();

export const getRelationshipsPartName = (partName: string): string => partName.replace(/[^/]*$/, '_rels/$&.rels');

function assertZip(bytes: Uint8Array): void {
  if (bytes.length > MAX_DOCX_BYTES) throw new DocxError('file-size');
  if (startsWith(bytes, COMPOUND_FILE_SIGNATURE))
    throw new DocxError(
      new TextDecoder('utf-16le').decode(bytes).includes('EncryptedPackage') ? 'encrypted' : 'legacy',
    );
  if (!startsWith(bytes, ZIP_SIGNATURE)) throw new DocxError('not-word');
}

function throwAsDocxError(cause: unknown): never {
  if (cause instanceof DocxError) throw cause;
  const message = getErrorMessage(cause);
  throw message === ERR_ENCRYPTED ? new DocxError('encrypted') : new DocxError('corrupt', message, { cause });
}

async function listEntries(bytes: Uint8Array): Promise<Map<string, FileEntry>> {
  const entries = new Map<string, FileEntry>();
  let [entryCount, compressedSize] = [0, 0];
  const reader = new ZipReader(new Uint8ArrayReader(bytes), { ...ZIP_OPTIONS, filenameValidation: 'tolerant' });
  for await (const entry of reader.getEntriesGenerator()) {
    if (++entryCount > MAX_PART_COUNT) throw new DocxError('part-count');
    if (entry.directory) continue;
    // Entries that share their data would each be copied on writing.
    if ((compressedSize += entry.compressedSize) > bytes.length) throw new DocxError('corrupt', 'entries overlap');
    const name = normalizePartName(entry.filename);
    if (entries.has(name)) throw new DocxError('corrupt', `${entry.filename} occurs twice`);
    entries.set(name, entry);
  }
  return entries;
}

/** Parts are UTF-8, or UTF-16 with a byte-order mark. The result declares UTF-8, in which it is written back. */
function decodeXml(bytes: Uint8Array): string {
  const encoding = bytes[0] === 0xff ? 'utf-16le' : bytes[0] === 0xfe ? 'utf-16be' : 'utf-8';
  const xml = new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(bytes);
  return encoding === 'utf-8' ? xml : xml.replace(/^(\uFEFF<\?xml[^>]*encoding=["'])[^"']*/, '$1UTF-8');
}

export class OpcPackage {
  readonly #entries: Map<string, FileEntry>;
  readonly #xmlByName = new Map<string, string>();
  #expandedSize = 0;

  private constructor(entries: Map<string, FileEntry>) {
    this.#entries = entries;
  }

  static async open(bytes: Uint8Array): Promise<OpcPackage> {
    assertZip(bytes);
    return new OpcPackage(await listEntries(bytes).catch(throwAsDocxError));
  }

  hasPart(partName: string): boolean {
    return this.#entries.has(normalizePartName(partName));
  }

  async readXml(partName: string): Promise<string> {
    const name = normalizePartName(partName);
    const entry = this.#entries.get(name);
    if (!entry) throw new DocxError('corrupt', `${partName} is missing`);
    let xml = this.#xmlByName.get(name);
    if (xml === undefined) {
      // The reader rejects an entry as soon as it expands past its declared size.
      if ((this.#expandedSize += entry.uncompressedSize) > MAX_XML_BYTES) throw new DocxError('expanded-size');
      xml = await entry.getData(new Uint8ArrayWriter(), { checkCrc32: true }).then(decodeXml).catch(throwAsDocxError);
      this.#xmlByName.set(name, xml);
    }
    return xml;
  }

  /** The relationships from the part `sourceName`, or from the package if it is empty, to other parts. */
  async readRelationships(sourceName: string): Promise<Relationship[]> {
    const name = getRelationshipsPartName(sourceName);
    const relationships: Relationship[] = [];
    if (!this.hasPart(name)) return relationships;
    walkXml(await this.readXml(name), name, {
      onOpen: (element, { Id: id = '', Type: type = '', Target: target = '', TargetMode: mode }) => {
        if (element.name !== 'Relationship' || mode === 'External') return;
        const partName = this.#resolveTarget(sourceName, target);
        relationships.push({ id, type: type.slice(type.lastIndexOf('/') + 1), partName });
      },
    });
    return relationships;
  }

  /** A copy of the package in which `xmlByName` replaces or adds parts. The others keep their compressed bytes. */
  async write(xmlByName: ReadonlyMap<string, string>): Promise<Uint8Array<ArrayBuffer>> {
    const writer = new ZipWriter(new Uint8ArrayWriter(), { ...ZIP_OPTIONS, dataDescriptor: false });
    const addXml = (fileName: string, xml: string): Promise<unknown> =>
      writer.add(fileName, new Uint8ArrayReader(new TextEncoder().encode(xml)), XML_ENTRY_OPTIONS);
    const changes = new Map(xmlByName.entries().map(([name, xml]) => [normalizePartName(name), xml]));
    for (const [name, entry] of this.#entries) {
      const fileName = entry.filename.replaceAll('\\', '/');
      if (changes.has(name)) await addXml(fileName, changes.get(name)!);
      else {
        const data = await entry.getData(new Uint8ArrayWriter(), { passThrough: true }).catch(throwAsDocxError);
        await writer.add(fileName, new Uint8ArrayReader(data), { entry, passThrough: true });
      }
    }
    for (const [name, xml] of xmlByName) if (!this.hasPart(name)) await addXml(name, xml);
    return writer.close();
  }

  /** A zip entry has either the percent-encoded name of its part or the decoded one. */
  #resolveTarget(sourceName: string, target: string): string {
    const encodedName = URL.parse(target.replaceAll('\\', '/'), `file:///${sourceName}`)?.pathname.slice(1) ?? target;
    try {
      return this.hasPart(encodedName) ? encodedName : decodeURI(encodedName);
    } catch {
      return encodedName;
    }
  }
}
