// Adds comments to the comments part, which is created and registered if the document has none.
import { applyReplacements } from '../../core/span.ts';
import { declareWordPrefix, formatText, type Annotator } from './markup.ts';
import { getRelationshipsPartName } from './package.ts';
import type { WordDocument } from './read.ts';
import { appendChild, getNamespace, walkXml, WORD_NAMESPACE, type XmlElement } from './xml.ts';

const XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const CONTENT_TYPES_PART_NAME = '[Content_Types].xml';
const COMMENTS_CONTENT_TYPE = 'application/vnd.openxmlformats-officedocument.wordprocessingml.comments+xml';
const EMPTY_RELATIONSHIPS = `${XML_DECLARATION}<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"/>`;
const RELATIONSHIP_TYPES = {
  transitional: 'http://schemas.openxmlformats.org/officeDocument/2006/relationships/comments',
  strict: 'http://purl.oclc.org/ooxml/officeDocument/relationships/comments',
};

const findCommentsPartName = ({ relationships }: WordDocument): string | undefined =>
  relationships.find(({ type }) => type === 'comments')?.partName;

export async function readCommentsXml(document: WordDocument): Promise<string | undefined> {
  const partName = findCommentsPartName(document);
  return partName === undefined ? undefined : document.container.readXml(partName);
}

function appendToRoot(xml: string, partName: string, formatContent: (root: XmlElement) => string): string {
  const root = walkXml(xml, partName, { onOpen: () => 'skip' });
  return applyReplacements(xml, [appendChild(root, formatContent(root))]);
}

/** The prefix of the root's tag name, with its colon. */
const getPrefix = ({ tagName }: XmlElement): string => tagName.slice(0, tagName.indexOf(':') + 1);

/** The first of `name`, `name1`, `name2` and so on that `isTaken` does not reject. */
function findUnusedName(name: string, isTaken: (candidate: string) => boolean): string {
  let candidate = name;
  for (let suffix = 1; isTaken(candidate); suffix++) candidate = name + suffix;
  return candidate;
}

async function createCommentsPart(document: WordDocument, xmlByName: Map<string, string>): Promise<string> {
  const { container, parts } = document;
  const [{ name: mainName, root }] = parts;
  const getPartName = (baseName: string): string => mainName.replace(/[^/]*$/, `${baseName}.xml`);
  const baseName = findUnusedName('comments', (name) => container.hasPart(getPartName(name)));
  const partName = getPartName(baseName);
  const namespace = getNamespace(root);
  xmlByName.set(partName, `${XML_DECLARATION}<w:comments xmlns:w="${namespace}"/>`);

  const relationshipsName = getRelationshipsPartName(mainName);
  const relationships = container.hasPart(relationshipsName)
    ? await container.readXml(relationshipsName)
    : EMPTY_RELATIONSHIPS;
  const id = findUnusedName('rIdComments', (name) => relationships.includes(name));
  const type = RELATIONSHIP_TYPES[namespace === WORD_NAMESPACE ? 'transitional' : 'strict'];
  const formatRelationship = (parent: XmlElement): string =>
    `<${getPrefix(parent)}Relationship Id="${id}" Type="${type}" Target="${baseName}.xml"/>`;
  xmlByName.set(relationshipsName, appendToRoot(relationships, relationshipsName, formatRelationship));

  const contentTypes = await container.readXml(CONTENT_TYPES_PART_NAME);
  const partUri = `/${encodeURI(partName)}`;
  const formatOverride = (parent: XmlElement): string =>
    `<${getPrefix(parent)}Override PartName="${partUri}" ContentType="${COMMENTS_CONTENT_TYPE}"/>`;
  if (!contentTypes.includes(`"${partUri}"`))
    xmlByName.set(CONTENT_TYPES_PART_NAME, appendToRoot(contentTypes, CONTENT_TYPES_PART_NAME, formatOverride));
  return partName;
}

/** The parts that change, by name, when the comments in `textById` are added. Each line of a text is a paragraph. */
export async function addComments(
  document: WordDocument,
  textById: ReadonlyMap<number, string>,
  annotator: Annotator,
): Promise<Map<string, string>> {
  const xmlByName = new Map<string, string>();
  if (textById.size === 0) return xmlByName;
  const partName = findCommentsPartName(document) ?? (await createCommentsPart(document, xmlByName));
  const formatComments = (root: XmlElement): string =>
    Array.from(textById, ([id, text]) => {
      const paragraphs = text.split('\n').map((line) => `<w:p><w:r>${formatText('w:t', line)}</w:r></w:p>`);
      return `<w:comment${declareWordPrefix(root)} ${annotator.formatAttributes(id)}>${paragraphs.join('')}</w:comment>`;
    }).join('');
  const xml = xmlByName.get(partName) ?? (await document.container.readXml(partName));
  return xmlByName.set(partName, appendToRoot(xml, partName, formatComments));
}
