import Papa from 'papaparse';
import { getStrings } from '../../components/strings.ts';
import type { Finding } from '../../core/api.ts';
import { getContext, getLineColumns } from '../../core/line-column.ts';
import { describeChange, getProse } from '../findings-list/describe-change.ts';
import { strings } from '../language/language.ts';

/** Cells that Excel evaluates. In East Asian locales that includes the full-width signs. */
const FORMULA_PATTERN = /^\s*[=+\-@＝＋－＠]|^[\t\r]/;
/** Without it, Excel decodes the file in the system's code page. */
const BYTE_ORDER_MARK = '\uFEFF';

/** `locations` has one entry for each finding. Without it, the last column has a subtitle's time. */
export function formatFindingsAsCsv(text: string, findings: readonly Finding[], locations?: readonly string[]): string {
  const { reasons } = getStrings(document.body);
  const rows = getLineColumns(text, findings).map(({ line, column }, index) => {
    const finding = findings[index];
    const [best, ...alternatives] = finding.suggestions;
    const { before, after } = getContext(text, finding);
    return [
      line,
      column,
      getProse(finding),
      getProse(best),
      alternatives.map(getProse).join(' '),
      reasons[best.reason],
      best.probability.toFixed(2),
      `${before}【${finding.text}】${after}`,
      describeChange(finding, best),
      locations?.[index] ?? finding.time ?? '',
    ];
  });
  return (
    BYTE_ORDER_MARK + Papa.unparse([strings.csv.columns, ...rows], { quotes: true, escapeFormulae: FORMULA_PATTERN })
  );
}
