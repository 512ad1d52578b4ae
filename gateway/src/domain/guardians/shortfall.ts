import { listed } from '../../sheets/phrases';
import type { ShortageRow } from '../reports/shortage-row';

/** What a student is short in, to follow "in". Empty when there is nothing. */
export function shortfallOf({ overall, subjects }: ShortageRow): string {
  const short = [...subjects, { name: 'all subjects taken together', figures: overall }].filter(
    ({ figures }) => figures.standing !== 'meets',
  );
  return listed(
    short.map(({ name }) => name),
    short.length,
  );
}
