// Builds the WordprocessingML that is added to a document.
import { escapeUTF8 } from 'entities/escape';
import { getNamespace, type XmlElement } from './xml.ts';

/** An `id` attribute with a numeric value. Revisions, bookmarks and comments share one range of identifiers. */
const ID_ATTRIBUTE = /(:id\s*=\s*["'])(\d+)/g;

/** Allocates annotation identifiers, and attributes annotations to one author and time. */
export class Annotator {
  readonly #attribution: string;
  readonly #usedIds = new Set<number>();
  #lastId = 0;

  /** `sources` are the XML parts whose identifiers are taken. */
  constructor(author: string, date: Date, sources: readonly string[]) {
    this.#attribution = `w:author="${escapeUTF8(author)}" w:date="${date.toISOString().replace(/\.\d+/, '')}"`;
    for (const xml of sources) for (const match of xml.matchAll(ID_ATTRIBUTE)) this.#usedIds.add(Number(match[2]));
  }

  allocateId(): number {
    while (this.#usedIds.has(++this.#lastId));
    return this.#lastId;
  }

  formatAttributes(id = this.allocateId()): string {
    return `w:id="${id}" ${this.#attribution}`;
  }

  /** Gives the annotations in a copy of existing markup new identifiers. */
  renumberIds(xml: string): string {
    return xml.replace(ID_ATTRIBUTE, (_, prefix: string) => prefix + this.allocateId());
  }
}

/** The attribute that binds the prefix `w` to the namespace of `context`, unless the document already does. */
export function declareWordPrefix(context: XmlElement): string {
  const namespace = getNamespace(context);
  return context.namespaces.w === namespace ? '' : ` xmlns:w="${namespace}"`;
}

export const formatText = (tagName: string, text: string, declaration = ''): string =>
  `<${tagName}${declaration} xml:space="preserve">${escapeUTF8(text)}</${tagName}>`;

export const formatCommentStart = (id: number, context: XmlElement): string =>
  `<w:commentRangeStart${declareWordPrefix(context)} w:id="${id}"/>`;

export function formatCommentEnd(id: number, context: XmlElement): string {
  const declaration = declareWordPrefix(context);
  return `<w:commentRangeEnd${declaration} w:id="${id}"/><w:r${declaration}><w:commentReference w:id="${id}"/></w:r>`;
}
