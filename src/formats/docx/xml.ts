// A streaming, namespace-aware view of one XML part, with source offsets.
import { Parser } from 'htmlparser2';
import type { Span } from '../../core/span.ts';
import { DocxError, MAX_XML_DEPTH } from './errors.ts';

export const WORD_NAMESPACE = 'http://schemas.openxmlformats.org/wordprocessingml/2006/main';

/** The conventional prefix of each namespace of interest, in Transitional and Strict OOXML. */
const PREFIX_BY_NAMESPACE = new Map([
  [WORD_NAMESPACE, 'w'],
  ['http://purl.oclc.org/ooxml/wordprocessingml/main', 'w'],
  ['http://schemas.openxmlformats.org/officeDocument/2006/math', 'm'],
  ['http://purl.oclc.org/ooxml/officeDocument/math', 'm'],
  ['http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing', 'wp'],
  ['http://purl.oclc.org/ooxml/drawingml/wordprocessingDrawing', 'wp'],
  ['http://schemas.openxmlformats.org/markup-compatibility/2006', 'mc'],
]);

export type Attributes = Record<string, string | undefined>;

/** `contentEnd` and `end` are set when the element closes. */
export interface XmlElement extends Span {
  /** The local name with its namespace's conventional prefix, whichever prefix the file uses. Others have none. */
  name: string;
  /** The name as written. */
  tagName: string;
  parent?: XmlElement;
  /** The namespace of each prefix in scope. The default namespace has the empty prefix. */
  namespaces: Attributes;
  contentStart: number;
  contentEnd: number;
}

export interface XmlVisitor {
  /** Returns `skip` to receive no further events for the element and its descendants. */
  onOpen(element: XmlElement, attributes: Attributes): 'skip' | void;
  onText?(text: string, parent: XmlElement): void;
  onClose?(element: XmlElement): void;
}

/** The value of the attribute `localName`, with any prefix or none. */
export function getAttribute(attributes: Attributes, localName: string): string | undefined {
  for (const name in attributes) if (name.slice(name.indexOf(':') + 1) === localName) return attributes[name];
  return undefined;
}

function resolveNamespaces(inherited: Attributes, attributes: Attributes): Attributes {
  let namespaces = inherited;
  for (const name in attributes) {
    if (name !== 'xmlns' && !name.startsWith('xmlns:')) continue;
    if (namespaces === inherited) namespaces = Object.create(inherited) as Attributes;
    namespaces[name.slice('xmlns:'.length)] = attributes[name];
  }
  return namespaces;
}

export const getNamespace = ({ tagName, namespaces }: Pick<XmlElement, 'tagName' | 'namespaces'>): string =>
  namespaces[tagName.slice(0, Math.max(0, tagName.indexOf(':')))] ?? '';

export const isSelfClosing = (element: XmlElement): boolean => element.contentStart === element.end;

/** Visits the elements of `xml` in document order, and returns the root. No DTD is read, and no entity is defined. */
export function walkXml(xml: string, partName: string, visitor: XmlVisitor): XmlElement {
  let root: XmlElement | undefined;
  let current: XmlElement | undefined;
  let skipped: XmlElement | undefined;
  let depth = 0;

  const onopentag = (tagName: string, attributes: Attributes): void => {
    if (++depth > MAX_XML_DEPTH) throw new DocxError('depth');
    const namespaces = resolveNamespaces(current?.namespaces ?? (Object.create(null) as Attributes), attributes);
    const prefix = PREFIX_BY_NAMESPACE.get(getNamespace({ tagName, namespaces }));
    const name = (prefix ? `${prefix}:` : '') + tagName.slice(tagName.indexOf(':') + 1);
    const [start, end] = [xml.indexOf('<', parser.startIndex), parser.endIndex + 1];
    current = { name, tagName, parent: current, namespaces, start, end, contentStart: end, contentEnd: end };
    root ??= current;
    if (!skipped && visitor.onOpen(current, attributes) === 'skip') skipped = current;
  };
  const onclosetag = (tagName: string, isImplied: boolean): void => {
    const element = current!;
    if (!isImplied) {
      element.contentEnd = xml.lastIndexOf('<', parser.endIndex);
      element.end = xml.indexOf('>', parser.endIndex) + 1;
    }
    if (isImplied ? xml[element.contentStart - 2] !== '/' : element.end === 0)
      throw new DocxError('corrupt', `${partName}: <${tagName.slice(0, 40)}> is not closed`);
    if (!skipped) visitor.onClose?.(element);
    else if (skipped === element) skipped = undefined;
    current = element.parent;
    depth--;
  };
  const ontext = (text: string): void => void (current && !skipped && visitor.onText?.(text, current));

  const parser = new Parser({ onopentag, onclosetag, ontext }, { xmlMode: true });
  parser.end(xml);
  if (!root) throw new DocxError('corrupt', `${partName} has no root element`);
  return root;
}

/** The edit of the XML source that makes `content` the last child of `element`. */
export const appendChild = (element: XmlElement, content: string): Span & { text: string } =>
  isSelfClosing(element)
    ? { start: element.end - '/>'.length, end: element.end, text: `>${content}</${element.tagName}>` }
    : { start: element.contentEnd, end: element.contentEnd, text: content };
