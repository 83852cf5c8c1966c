import { formatJson } from '../terminal.ts';
import { createLineFormatter, type Reporter } from './reporter.ts';

export const jsonReporter: Reporter = {
  reportFile: createLineFormatter(({ file, getParagraph }, { finding, fix, start }) => {
    const fixFields = fix && {
      fixed: fix.status === 'fixed',
      fixStatus: fix.status,
      replacement: fix.suggestion?.text,
    };
    const { story, paragraph } = getParagraph?.(finding) ?? {};
    return formatJson({ file, ...start, story, paragraph, ...finding, ...fixFields });
  }),
};
