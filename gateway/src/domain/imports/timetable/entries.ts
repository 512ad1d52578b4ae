import { formatBell, MAX_PERIODS, optional, periods, problemsOf, room, timetableDayIn } from '@haazir/schema';
import { z } from 'zod';
import { mapInTurns } from '../../../scheduling/in-turns';
import type { Values } from '../../../sheets/layout/layout';
import type { SheetRecord } from '../../../sheets/layout/records';
import { quoted } from '../../../sheets/phrases';
import type { Table } from '../../../sheets/table';
import { type Bells, bellsAt, type Period } from '../../timetable/bells';
import type { SlotTime } from '../../timetable/slot-rows';
import { endAfter, fromBell, isBreak, periodIn, timesIn, toBell, type Written } from './times';
import type { TimetableField } from './timetable-layout';

/** One lecture of the sheet, which may take several of its records. */
export interface Entry {
  records: SheetRecord<TimetableField>[];
  said: Values<TimetableField>;
  time?: SlotTime;
  /** The sheet gives its periods, which were not only judged from its length. */
  hasPeriods?: boolean;
  fault?: string;
}

const restRule = z.object({ room, periods: optional(periods) });
const LONGEST_PERIOD = 90;

function commonest(lengths: number[]): number | undefined {
  const counts = new Map<number, number>();
  for (const length of lengths) counts.set(length, (counts.get(length) ?? 0) + 1);
  return [...counts].sort(([one, many], [other, more]) => more - many || one - other)[0]?.[0];
}

/** Gives the way to read a record's times. Bare numbers are periods, unless they run like a clock's hours. */
function timeReader(records: SheetRecord<TimetableField>[], bells: Bells | undefined) {
  const numbers = [
    ...new Set(records.flatMap(({ values: { hour } }) => (/^\d\d?$/.test(hour ?? '') ? Number(hour) : []))),
  ];
  const areHours = Math.max(0, ...numbers) > Math.max(8, numbers.length);
  const taught = bells?.periods.filter((period) => !period.isBreak) ?? [];
  const rung = (period?: Period) => period && { start: fromBell(period.starts), end: fromBell(period.ends) };

  return ({ from, to, hour }: Values<TimetableField>): Written | string => {
    const cell = from ?? hour;
    if (!cell) return 'There is no time.';
    const numbered = from
      ? undefined
      : /^([1-6])-([2-6])$/.test(cell) && !areHours && numbers.length > 0
        ? cell.split('-').map(Number)
        : undefined;
    const [first, last] = numbered?.map((number) => rung(taught[number - 1])) ?? [];
    const own =
      (first && last
        ? { start: first.start, end: last.end }
        : timesIn(cell, from !== undefined || areHours)) ??
      rung(
        bells?.periods.find(({ name }) => name.toLowerCase() === cell.toLowerCase()) ??
          taught[(periodIn(cell) ?? 0) - 1],
      );
    if (!own)
      return periodIn(cell)
        ? `${quoted(cell)} is no period of your bells. Enter them under Bells, or give times.`
        : `${quoted(cell)} is not a time, such as 9:00 or 2:30 pm.`;
    const end = to ? timesIn(to, true)?.start : own.end;
    if (to && end === undefined) return `${quoted(to)} is not a time, such as 9:00 or 2:30 pm.`;
    const ends = end === undefined ? undefined : endAfter(own.start, end);
    return ends !== undefined && ends <= own.start
      ? `It ends at ${formatBell(toBell(ends))}, which is not after its start.`
      : { start: own.start, end: ends };
  };
}

/** What the sheet says is taught when, and the periods that it shows the day to have. */
export async function entriesIn(
  { records, warn }: Table<TimetableField>,
  bells: Bells[],
): Promise<{ entries: Entry[]; periods: Period[] }> {
  const read = timeReader(records, bells[0]);
  const written = await mapInTurns(records, ({ values }) => read(values));
  const times = written.filter((each) => typeof each !== 'string');
  const starts = [...new Set(times.map(({ start }) => start))].sort((one, other) => one - other);
  const gaps = starts.slice(1).map((start, index) => start - (starts[index] ?? 0));
  const lengths = times.flatMap(({ start, end }) => (end === undefined ? [] : end - start));
  const usual =
    commonest(
      (lengths.length > 0 ? lengths : gaps).filter((length) => length >= 30 && length <= LONGEST_PERIOD),
    ) ?? 60;
  const longest = gaps.some((gap) => gap <= LONGEST_PERIOD) ? LONGEST_PERIOD : 120;

  function endOf({ start, end }: Written): number {
    if (end !== undefined) return end;
    warn(
      `Where no end is given, a period ends when the next begins. The last, and one before a long gap, takes ${usual} minutes.`,
    );
    const [rung, gap = Infinity] = [
      bells[0]?.periods.find((period) => period.starts === toBell(start)),
      gaps[starts.indexOf(start)],
    ];
    return rung ? fromBell(rung.ends) : start + (gap <= longest ? gap : usual);
  }

  const [entries, activities, periodsSeen] = [
    [] as Entry[],
    new Map<string, Entry[]>(),
    new Map<string, Period>(),
  ];
  await mapInTurns(records, (record, index) => {
    const [{ values: said }, own = ''] = [record, written[index]];
    const [day, rest] = [
      timetableDayIn(said.day ?? '') ?? timetableDayIn(`Day ${said.day}`),
      restRule.safeParse(said),
    ];
    const span =
      typeof own === 'string' ? undefined : { starts: toBell(own.start), ends: toBell(endOf(own)) };
    const pause = isBreak(said.subject ?? '');
    if (span && fromBell(span.ends) - fromBell(span.starts) < 1.5 * usual)
      periodsSeen.set(span.starts + span.ends, { ...span, name: said.subject ?? '', isBreak: pause });
    const fault =
      record.fault ??
      (pause ? `${quoted(said.subject ?? '')} is not a class.` : undefined) ??
      (said.subject ? undefined : 'There is no subject.') ??
      (day
        ? undefined
        : said.day
          ? `${quoted(said.day)} is not a weekday, or a day order such as Day 1.`
          : 'There is no day.') ??
      (typeof own === 'string' ? own : rest.error && `${problemsOf(rest.error)[0]?.message}.`);
    if (fault !== undefined || !day || !span) return void entries.push({ records: [record], said, fault });

    // The rows of one activity, or the periods of one merged cell, may have a short break between them.
    const key = [record.tab, said.activity, day, said.subject].join();
    const minutesBetween = (earlier: string, later: string) => fromBell(later) - fromBell(earlier);
    const whole = activities
      .get(key)
      ?.find(
        ({ time }) =>
          time &&
          [minutesBetween(time.ends, span.starts), minutesBetween(span.ends, time.starts)].some(
            (gap) => gap >= 0 && gap < usual / 2,
          ),
      );
    if (whole?.time) {
      const all = [whole.time.starts, whole.time.ends, span.starts, span.ends].sort();
      Object.assign(whole.time, {
        starts: all[0],
        ends: all[3],
        periods: Math.min(whole.records.push(record), MAX_PERIODS),
      });
      whole.hasPeriods = true;
      return;
    }
    const byLength = Math.min(
      Math.max(1, Math.round(minutesBetween(span.starts, span.ends) / usual)),
      MAX_PERIODS,
    );
    const count = rest.data?.periods ?? bellsAt(bells, span)?.periods ?? byLength;
    const entry = {
      records: [record],
      said,
      hasPeriods: said.periods !== undefined,
      time: { day, ...span, periods: count, room: rest.data?.room ?? null, bellsId: null },
    };
    entries.push(entry);
    if (said.activity) activities.set(key, [entry, ...(activities.get(key) ?? []).slice(0, 8)]);
  });
  return {
    entries,
    periods: [...periodsSeen.values()].sort((one, other) => one.starts.localeCompare(other.starts)),
  };
}
