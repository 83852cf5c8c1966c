// The boundary between formats and the engine: the text to check, and the mapping of its findings to the source.
import { findFirstIndex } from '../core/binary-search.ts';
import { getErrorMessage, ZhubiError } from '../core/errors.ts';
import type { Finding } from '../core/finding.ts';
import type { FormatName } from '../core/format.ts';
import { shiftSpan } from '../core/span.ts';
import { createDisabledPredicate, findCommentLines } from './directives.ts';
import { mapFinding, type MapOffset } from './map-finding.ts';
import { hidePaths } from './paths.ts';
import { hideAddresses, hideProtected } from './protected.ts';
import type { Format } from './segment.ts';

export interface Prose {
  /** What the checker reads. Segments are separated by line breaks. */
  text: string;
  /** The offset in `text` that is nearest to `sourceOffset`. */
  getOffset(sourceOffset: number): number;
  /** Converts sorted findings in `text` to sorted findings in the source. */
  mapFindings(findings: Finding[]): Finding[];
}

const FORMAT_LOADERS: Record<Exclude<FormatName, 'plain'>, () => Promise<Format>> = {
  markdown: async () => (await import('./markdown.ts')).markdownFormat,
  html: async () => (await import('./html.ts')).htmlFormat,
  json: async () => (await import('./json.ts')).jsonFormat,
  yaml: async () => (await import('./yaml.ts')).yamlFormat,
  po: async () => (await import('./po.ts')).poFormat,
  srt: async () => (await import('./srt.ts')).srtFormat,
  vtt: async () => (await import('./vtt.ts')).vttFormat,
  ass: async () => (await import('./ass.ts')).assFormat,
};
const loadedFormats = new Map<FormatName, Promise<Format>>();

const loadFormat = (name: keyof typeof FORMAT_LOADERS): Promise<Format> => {
  const format =
    loadedFormats.get(name) ??
    FORMAT_LOADERS[name]().catch((cause: unknown) => {
      loadedFormats.delete(name);
      throw new ZhubiError('download', `Could not load the ${name} parser (${getErrorMessage(cause)}).`, { cause });
    });
  loadedFormats.set(name, format);
  return format;
};

/** Removes a byte-order mark and converts line endings to LF. */
function normalizeSource(source: string): { normalized: string; mapOffset: MapOffset } {
  const markLength = source.startsWith('\uFEFF') ? 1 : 0;
  const body = source.slice(markLength);
  const crlfOffsets = Array.from(body.matchAll(/\r\n/g), ({ index }, count) => index - count);
  return {
    normalized: body.replace(/\r\n?/g, '\n'),
    mapOffset: (offset) => markLength + offset + findFirstIndex(crlfOffsets, (crlf) => crlf >= offset),
  };
}

/** For a text in which offsets are unchanged. */
function createMaskedProse(text: string): Prose {
  const lines = text.replace(/\r(?!\n)/g, '\n').replace(/^\uFEFF/, ' ');
  const isDisabled = createDisabledPredicate(lines, findCommentLines(lines));
  return {
    text,
    getOffset: (sourceOffset) => sourceOffset,
    mapFindings: (findings) => findings.filter(({ start }) => !isDisabled(start)),
  };
}

export async function extractProse(source: string, formatName?: FormatName): Promise<Prose> {
  if (!formatName) return createMaskedProse(hideProtected(source));
  if (formatName === 'plain') return createMaskedProse(hideAddresses(source));

  const format = await loadFormat(formatName);
  const { normalized, mapOffset } = normalizeSource(source);
  const parsed = (await format.parse(normalized)).sort((a, b) => a.pieces[0].start - b.pieces[0].start);
  const comments = parsed.filter(({ isComment }) => isComment).map(({ pieces }) => pieces[0]);
  const isDisabled = createDisabledPredicate(normalized, comments, format.disablesBlocks);
  let nextOffset = 0;
  const entries = parsed
    .filter(({ isComment, text }) => !isComment && /\S/.test(text))
    .map((segment) => {
      const offset = nextOffset;
      nextOffset += segment.text.length + 1;
      return { segment, offset };
    });

  const mapToSource = (finding: Finding): Finding[] => {
    const { segment, offset } = entries[findFirstIndex(entries, (entry) => entry.offset > finding.start) - 1];
    const local = shiftSpan(finding, -offset);
    const piece = segment.pieces[findFirstIndex(segment.pieces, (next) => next.offset > local.start) - 1];
    if (isDisabled(piece.start + (piece.isLiteral ? local.start - piece.offset : 0))) return [];
    const mapped = mapFinding(local, segment, source, mapOffset);
    return mapped ? [mapped] : [];
  };

  return {
    text: hidePaths(hideAddresses(entries.map(({ segment }) => segment.text).join('\n'))),
    getOffset(sourceOffset) {
      const index = findFirstIndex(entries, ({ segment }) => mapOffset(segment.pieces[0].start) > sourceOffset);
      if (index === 0) return 0;
      const { segment, offset } = entries[index - 1];
      return offset + Math.min(segment.text.length, sourceOffset - mapOffset(segment.pieces[0].start));
    },
    mapFindings(findings) {
      // A finding that spans a tag may contain one in that tag's attribute.
      let previousEnd = 0;
      return findings
        .flatMap(mapToSource)
        .sort((a, b) => a.start - b.start)
        .filter(({ start, end }) => start >= previousEnd && (previousEnd = end));
    },
  };
}
