import { hideMatches, PRODUCT_NAME } from './protected.ts';

const DELIMITER = String.raw`\s，。！？；：、（）“”「」《》`;
const PATH_CHARACTER = `[^${DELIMITER}]`;
/** .NET is a name. */
const EXTENSION = String.raw`\.(?!net\b)[a-z][a-z\d]{1,4}(?<!${PRODUCT_NAME})`;

const PATH_PATTERNS = [
  // With a root: /docs/安装, ./安装, C:\安装
  String.raw`(?<!${PATH_CHARACTER})(?:(?:\.{1,2}|[~@])?/|(?:\.{1,2}|[a-z]:)\\)${PATH_CHARACTER}+`,
  // With a directory and an extension: 图片/安装.png
  String.raw`(?<!${PATH_CHARACTER})(?=[^${DELIMITER}/\\]{1,12}[/\\])${PATH_CHARACTER}{1,255}${EXTENSION}(?:#${PATH_CHARACTER}*)?(?!${PATH_CHARACTER})`,
  // A whole value that is a file name, a directory or an anchor: 安装.png, docs/安装/, #安装
  String.raw`^(?:${PATH_CHARACTER}{0,32}[\p{sc=Han}\d]${EXTENSION}|${PATH_CHARACTER}{1,255}/|#[^${DELIMITER}#]{1,32})$`,
];
const PATH = new RegExp(PATH_PATTERNS.join('|'), 'gimu');

/** Replaces file paths with `HIDDEN`. Offsets are unchanged. Alternatives such as 安装/卸载 are prose. */
export const hidePaths = (text: string): string => hideMatches(text, PATH);
