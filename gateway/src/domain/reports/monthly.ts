import { addDays, localDay, OVERALL, shortageInput } from '@haazir/schema';
import { executeOne, sql } from '../../db/sql';
import { mapInTurns } from '../../scheduling/in-turns';
import { can } from '../access/capabilities';
import { refuseInvalid } from '../core/domain-error';
import { query } from '../core/use-case';
import { isHeldWithin } from '../ledger/places';
import { listEligibility } from './eligibility';
import { listShortage } from './shortage';

const MOST_MONTHS = 13;

const nextMonth = (first: string) => `${addDays(first, 31).slice(0, 7)}-01`;

/** A list, with each of its months counted by itself. */
export const readMonthly = query({
  needs: can.viewStudents,
  heavy: true,
  input: shortageInput,
  async run(context, filter) {
    const list = await listEligibility(context, filter);
    const { first, last } = await executeOne<Record<'first' | 'last', Date | null>>(
      context.em,
      sql`select min(start_time) as first, max(start_time) as last from attendance_session s
          where class_id in (select id from class where term_id = any(${list.terms.map(({ id }) => id)}::uuid[]))
            and ${isHeldWithin(filter, context.clock.now(), list.timeZone)}`,
    );
    const ranges = [];
    if (first && last)
      for (
        let from = localDay(first, list.timeZone);
        from <= localDay(last, list.timeZone);
        from = nextMonth(`${from.slice(0, 7)}-01`)
      )
        ranges.push({
          from,
          to: [addDays(nextMonth(`${from.slice(0, 7)}-01`), -1), filter.to ?? '9'].sort()[0],
        });
    if (ranges.length > MOST_MONTHS)
      refuseInvalid([
        {
          field: 'from',
          message: `A statement holds ${MOST_MONTHS} months. Choose a term, or a later From date`,
        },
      ]);

    const months = [];
    for (const range of ranges) {
      const { lines } = await listShortage(context, { ...filter, ...range, below: undefined });
      /** By student, and then by subject: attended and total. */
      const counts = await mapInTurns(lines, ({ row }) => {
        const { student, subjects, overall } = row();
        const own = [...subjects, { code: OVERALL, figures: overall }].map(
          ({ code, figures }) =>
            [code.toLowerCase(), [figures.attendedSessions, figures.totalSessions]] as const,
        );
        return [student.id, Object.fromEntries(own)] as const;
      });
      months.push({ from: range.from, counts: new Map(counts) });
    }
    return { ...list, months };
  },
});
