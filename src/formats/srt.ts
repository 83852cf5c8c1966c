// SubRip subtitles. The grammar is read here, because the subtitle libraries report no source offsets.
import { parseStartTime } from './cue-timing.ts';
import { getLines } from './lines.ts';
import { SegmentBuilder, type EscapeSyntax } from './segment-builder.ts';
import { createRejectingEscape, type Format } from './segment.ts';
import { createSyntaxError } from './syntax-error.ts';

const TAGS: EscapeSyntax = {
  pattern: /<\/?[a-z][^<>]*>|\{(?:\\|\/?[biu](?=\}))[^{}]*\}|\\N/gi,
  decode: (tag) => (/^(?:<br|\\N)/i.test(tag) ? '\n' : ''),
};

export const srtFormat: Format = {
  parse(source) {
    const builder = new SegmentBuilder(source, createRejectingEscape(/[<>{}\\]/));
    let time: string | undefined;
    const lines = getLines(source);
    for (const [index, { start, end, text }] of lines.entries()) {
      const startTime = parseStartTime(text);
      if (startTime) time = startTime;
      else if (/^\d+\s*$/.test(text) && parseStartTime(lines[index + 1]?.text ?? '')) continue;
      else if (!time) throw createSyntaxError('SRT', source, start, 'expected a cue number and a timing line');
      else {
        builder.addText(start, end, TAGS);
        builder.endSegment(time);
      }
    }
    return builder.finish();
  },
};
