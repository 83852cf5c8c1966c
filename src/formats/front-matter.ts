import { ZhubiError } from '../core/errors.ts';
import { getLines } from './lines.ts';
import { removeMessageMarkup } from './messages.ts';
import { SegmentBuilder } from './segment-builder.ts';
import { createRejectingEscape, type Segment } from './segment.ts';

/** YAML between `---` lines or TOML between `+++` lines. It starts with a key or a comment, unlike a thematic break. */
const FRONT_MATTER = /^(---|\+\+\+)[ \t]*\n(?=\s*(?:#|[^\n:=]{1,99}[:=]))[^]*?\n(?:\1|\.\.\.)[ \t]*(?=\n|$)/;
/** The values of these keys become URLs or refer to other files. */
const IDENTIFIER_KEY =
  /^(?:id|slug|permalink|url|link|href|src|path|layout|alias(?:es)?|redirect_(?:from|to)|tags?|categor(?:y|ies))$/i;
const KEY = /^(?:([^:=]*?)\s?[:=]|-(?= ))[\s"']*/;

/** For TOML and invalid YAML: the rest of each line after its key. */
function parseValueLines(source: string): Segment[] {
  const builder = new SegmentBuilder(source, createRejectingEscape(/[^\w\P{ASCII}]/u));
  let key = '';
  for (const { start, end, text } of getLines(source).slice(1)) {
    const prefix = KEY.exec(text);
    key = prefix?.[1]?.trim() ?? key;
    if (text.startsWith('#')) builder.addComment(start, end);
    else if (!IDENTIFIER_KEY.test(key) && !text.startsWith('[')) {
      builder.addText(start + (prefix?.[0].length ?? 0), start + text.trimEnd().replace(/["']$/, '').length);
      builder.endSegment();
    }
  }
  return builder.finish().flatMap(removeMessageMarkup);
}

/** The prose values of a Markdown file's front matter, and the offset at which its body starts. */
export async function parseFrontMatter(source: string): Promise<{ segments: Segment[]; bodyStart: number }> {
  const [frontMatter = '', delimiter] = FRONT_MATTER.exec(source) ?? [];
  const bodyStart = frontMatter.length;
  const content = frontMatter.slice(0, frontMatter.lastIndexOf('\n') + 1);
  // Front matter without Chinese or a directive does not need the YAML parser.
  if (!/\p{sc=Han}|\\u|zhubi-/iu.test(content)) return { segments: [], bodyStart };
  if (delimiter === '---') {
    const { parseYaml } = await import('./yaml.ts');
    try {
      return { segments: parseYaml(content, IDENTIFIER_KEY), bodyStart };
    } catch (error) {
      if (!(error instanceof ZhubiError)) throw error;
    }
  }
  return { segments: parseValueLines(content), bodyStart };
}
