// Recognizes Word files without loading the parser.

/** `.doc` is included, so that the parser can name the cause of its refusal. */
export const WORD_EXTENSIONS = ['.docx', '.docm', '.dotx', '.dotm', '.doc'];

export const hasWordExtension = (fileName: string): boolean =>
  WORD_EXTENSIONS.some((extension) => fileName.toLowerCase().endsWith(extension));
