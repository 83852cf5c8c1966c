import type { SkipReason } from './list-files.ts';

export interface Summary {
  checkedCount: number;
  skipReasons: SkipReason[];
  errorCount: number;
  findingCount: number;
  fixedCount: number;
  baselineCount: number;
}

const formatCount = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;
const formatDetails = (details: [label: string, count: number][]): string => {
  const parts = details.filter(([, count]) => count > 0).map(([label, count]) => `${count} ${label}`);
  return parts.length > 0 ? ` (${parts.join(', ')})` : '';
};

/** The closing line of a run. */
export function formatSummary(summary: Summary): string {
  const { checkedCount, skipReasons, errorCount, findingCount, fixedCount, baselineCount } = summary;
  const skipDetails = formatDetails(
    Array.from(Map.groupBy(skipReasons, String), ([reason, { length }]) => [reason, length]),
  );
  const findingDetails = formatDetails([
    ['fixed', fixedCount],
    ['more in the baseline', baselineCount],
  ]);
  return [
    `${formatCount(checkedCount, 'file')} checked`,
    `${skipReasons.length} skipped${skipDetails}`,
    ...(errorCount > 0 ? [formatCount(errorCount, 'error')] : []),
    `${formatCount(findingCount, 'finding')}${findingDetails}.`,
  ].join(', ');
}
