const TIMESTAMP = String.raw`(?:\d{1,4}:){1,2}\d{1,2}(?:[,.:]\d{1,3})?`;
const TIMING_LINE = new RegExp(String.raw`^(${TIMESTAMP})\s*-+>\s*${TIMESTAMP}`);

/** The start time of a SubRip or WebVTT timing line, or undefined for any other line. */
export const parseStartTime = (line: string): string | undefined => TIMING_LINE.exec(line)?.[1];
