import type { FormatName } from '../../core/format.ts';
import { FORMAT_BY_EXTENSION } from '../../formats/extensions.ts';

export const TEXT_EXTENSIONS = Array.from(FORMAT_BY_EXTENSION.keys(), (extension) => `.${extension}`);

export const getTextFormat = (fileName: string): FormatName | undefined =>
  FORMAT_BY_EXTENSION.get(/(?<=\.)\w+$/.exec(fileName.toLowerCase())?.[0] ?? 'txt');
