// Word documents. Import this module on use; detect.ts, errors.ts and writable.ts have no dependencies.
export { diffDocumentText } from './diff.ts';
export { getParagraphAt, readDocx, type Paragraph, type Story, type WordDocument } from './read.ts';
export { writeDocx, type WriteOptions } from './write.ts';
