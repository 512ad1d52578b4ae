import {
  addDays,
  calendarDayInput,
  calendarPatternInput,
  dateRangeInput,
  day,
  daysBetween,
  describeDates,
  formatDay,
  id,
  MAX_TIMETABLE_DAYS,
  WEEKDAYS,
} from '@haazir/schema';
import type { Term } from '../../db/entities/term';
import { execute, executeOne, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { describeTerm, findTerm, lockTermForUpdate } from '../college/terms';
import { audit } from '../core/audit';
import { type ActorContext, todayOf } from '../core/context';
import { refuseInvalid } from '../core/domain-error';
import { topics } from '../core/topics';
import { command, query } from '../core/use-case';
import { termClosed } from '../ledger/lock';
import { Calendar, storedCalendar, type StoredCalendar } from './calendar';
import { refusePast } from './holding-from';
import { checkedDays } from './read';
import type { Days } from './timetable';

const ofTerm = { termId: id('Choose a term') };
const classesIn = (term: Term) => sql`select id from class where term_id = ${term.id}`;

export async function calendarOf({ em }: ActorContext, term: Term): Promise<Calendar> {
  return new Calendar(term, await executeOne<StoredCalendar>(em, storedCalendar(term.id)));
}

function datesOf(days: Days): string[] {
  const { from, to } = checkedDays(days);
  return Array.from({ length: Math.max(0, daysBetween(from, to) + 1) }, (_, count) => addDays(from, count));
}

/** With no days given, the whole term's. One that lacks them is shown from its timetable's start, and for half a year ahead. */
export const readCalendar = query({
  needs: can.viewTimetable,
  input: dateRangeInput.safeExtend({ ...ofTerm, on: day('The day') }),
  async run(context, { termId, on, ...days }) {
    const term = await findTerm(context, termId, 'termId');
    const [calendar, today] = [await calendarOf(context, term), todayOf(context)];
    const { since } = await executeOne<{ since: string }>(
      context.em,
      sql`select to_char(greatest(least(min(first_day), ${today}), ${today}::date - 183), 'YYYY-MM-DD') as since from slot where class_id in (${classesIn(term)})`,
    );
    const from = days.from ?? term.firstDay ?? [since, term.lastDay ?? since].sort()[0] ?? since;
    const to =
      days.to ??
      [
        term.lastDay ?? addDays(from > today ? from : today, 183),
        addDays(from, MAX_TIMETABLE_DAYS - 1),
      ].sort()[0] ??
      from;
    const { weekdays, rotation } = calendar.patternOn(on ?? [today, from].sort()[1] ?? today);
    return {
      weekdays: WEEKDAYS.filter((_name, index) => weekdays.includes(String(index))),
      rotation,
      days: datesOf({ from, to })
        .filter((day) => calendar.has(day))
        .map((day) => {
          const { note = null, shifts = false } = calendar.edited.get(day) ?? {};
          return {
            day,
            follows: calendar.followsOn(day),
            usually: calendar.usualOn(day),
            rotation: calendar.patternOn(day).rotation,
            note,
            shifts,
          };
        }),
    };
  },
});

async function lockCalendar(context: ActorContext, termId: string): Promise<Term> {
  const term = await lockTermForUpdate(context, termId, 'termId');
  if (term.closedAt) throw termClosed(term);
  term.calendarRevision++;
  for (const taught of await execute<{ id: string }>(context.em, classesIn(term)))
    context.events.publish(topics.class(taught.id));
  return term;
}

/** Over several days, such as an exam week, a shift holds for each. */
export const setCalendarDay = command({
  needs: can.manageTimetable,
  input: calendarDayInput.extend(ofTerm),
  async run(context, { termId, day, through = day, follows = null, note = null, shift = false }) {
    const term = await lockCalendar(context, termId);
    const calendar = await calendarOf(context, term);
    if (through < day)
      refuseInvalid([{ field: 'through', message: 'The last day must not be before the first' }]);
    if (!calendar.has(day) || !calendar.has(through))
      refuseInvalid([
        {
          field: calendar.has(day) ? 'through' : 'day',
          message: `The day must be within ${describeTerm(term)}`,
        },
      ]);
    const days = datesOf({ from: day, to: through }).map((each) => ({
      day: each,
      shifts: shift && calendar.patternOn(each).rotation !== null,
    }));
    // Yesterday can still be made a holiday that shifts, since that reaches only today.
    if (days.some(({ day: each, shifts }) => shifts || calendar.edited.get(each)?.shifts))
      await refusePast(context, addDays(day, 1), classesIn(term), 'shift');

    const isUsual = days.length === 1 && !note && !days[0]?.shifts && follows === calendar.usualOn(day);
    await execute(
      context.em,
      sql`delete from calendar_day where term_id = ${termId} and day between ${day} and ${through}`,
    );
    if (!isUsual)
      await execute(
        context.em,
        sql`insert into calendar_day select ${termId}, day, ${follows}, ${note}, shifts from json_to_recordset(${JSON.stringify(days)}) as given (day date, shifts boolean)`,
      );
    audit(context, 'calendar.changed', {
      oldValue: `${term.name}, ${day === through ? formatDay(day) : describeDates({ from: day, to: through })}`,
      newValue: [follows ? `Follows ${follows}` : 'No lectures', note].filter(Boolean).join(': '),
    });
    return {};
  },
});

/** Days that were edited singly stay as they are. */
export const setCalendarPattern = command({
  needs: can.manageTimetable,
  input: calendarPatternInput.safeExtend(ofTerm),
  async run(context, { termId, weekdays, rotation = null, startsWith = 1, ...input }) {
    const term = await lockCalendar(context, termId);
    const today = todayOf(context);
    const from = [input.from ?? today, term.firstDay ?? addDays(today, -366)].sort()[1] ?? today;
    await refusePast(context, from, classesIn(term));
    const digits = WEEKDAYS.flatMap((name, index) => (weekdays.includes(name) ? index : [])).join('');
    await execute(
      context.em,
      sql`delete from calendar_pattern where term_id = ${termId} and first_day >= ${from}`,
    );
    await execute(
      context.em,
      sql`insert into calendar_pattern values (${termId}, ${from}, ${digits}, ${rotation}, ${startsWith})`,
    );
    audit(context, 'calendar.changed', {
      oldValue: `${term.name}, from ${formatDay(from)}`,
      newValue: `${weekdays.join(', ')}${rotation ? `, in a rotation of ${rotation} days` : ''}`,
    });
    return {};
  },
});
