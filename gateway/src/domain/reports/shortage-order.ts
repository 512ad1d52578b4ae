import type { shortageInput } from '@haazir/schema';
import type { z } from 'zod';
import type { Figures } from '../ledger/figures';
import type { ShortageRow } from './shortage-row';

type Order = Pick<z.output<typeof shortageInput>, 'orderBy' | 'subjectCode' | 'descending'>;

/** By the exact share. With no sessions there is none. */
function shareOf({ attendedSessions, totalSessions }: Figures): number {
  return totalSessions > 0 ? attendedSessions / totalSessions : Infinity;
}

/**
 * What to sort a row by. `position` is its place by roll number, or by name if that was asked for. Those with no figure
 * to sort by come last.
 */
export function sortKeyFor({
  orderBy,
  subjectCode,
  descending,
}: Order): (row: ShortageRow, position: number) => number {
  const [sign, code] = [descending ? -1 : 1, subjectCode?.toLowerCase()];
  return ({ overall, subjects }, position) => {
    if (orderBy !== 'overall' && orderBy !== 'subject') return sign * position;
    const sorted =
      orderBy === 'overall'
        ? [overall]
        : subjects.filter((each) => !code || each.code.toLowerCase() === code).map(({ figures }) => figures);
    const share = Math.min(...sorted.map(shareOf));
    return share === Infinity ? 2 : sign * share;
  };
}
