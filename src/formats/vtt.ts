// WebVTT subtitles. The grammar is read here, because the subtitle libraries report no source offsets.
import { applyReferenceStyle, CHARACTER_REFERENCES, formatReference } from './character-references.ts';
import { parseStartTime } from './cue-timing.ts';
import { getLines } from './lines.ts';
import { SegmentBuilder, type EscapeSyntax } from './segment-builder.ts';
import type { Escape, Format } from './segment.ts';
import { createSyntaxError } from './syntax-error.ts';

const TAGS_AND_REFERENCES: EscapeSyntax = {
  pattern: new RegExp(String.raw`<rt\b[^<>]*>[^<]*|<[/a-z\d][^<>]*>|${CHARACTER_REFERENCES.pattern.source}`, 'gi'),
  decode: (sequence) => (sequence.startsWith('&') ? CHARACTER_REFERENCES.decode(sequence) : ''),
};
const escapeCueText: Escape = (text, style) => applyReferenceStyle(text.replace(/[&<>]/g, formatReference), style);

export const vttFormat: Format = {
  disablesBlocks: true,
  parse(source) {
    const builder = new SegmentBuilder(source, escapeCueText);
    const lines = getLines(source);
    if (lines.length > 0 && !/^WEBVTT\b/i.test(lines[0].text)) {
      throw createSyntaxError('WebVTT', source, lines[0].start, 'expected the header WEBVTT');
    }
    // The time is undefined in the header, and in a NOTE, STYLE or REGION block.
    let time: string | undefined;
    for (const [index, { start, end, text, followsBlankLine }] of lines.entries()) {
      const startTime = parseStartTime(text);
      const next = lines.at(index + 1);
      if (startTime) time = startTime;
      else if (followsBlankLine && /^(?:WEBVTT|NOTE|STYLE|REGION)(?:\s|$)/i.test(text)) {
        time = undefined;
        builder.addComment(start, end);
      } else if (followsBlankLine && next && !next.followsBlankLine && parseStartTime(next.text)) {
        // A cue identifier.
        continue;
      } else if (time) {
        builder.addText(start, end, TAGS_AND_REFERENCES);
        builder.endSegment(time);
      } else if (followsBlankLine) throw createSyntaxError('WebVTT', source, start, 'expected a timing line');
    }
    return builder.finish();
  },
};
