import {
  DAY,
  day,
  effectOf,
  id,
  LEAVE_KINDS,
  type LeaveKind,
  localDay,
  MAX_TIMETABLE_DAYS,
  optional,
  outlookOf,
  percentageUnder,
  reaches,
  zoneOf,
} from '@haazir/schema';
import { z } from 'zod';
import type { Class } from '../../db/entities/class';
import { executePrepared, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import type { ActorContext } from '../core/context';
import { oncePerRequest } from '../core/once-per-request';
import { query } from '../core/use-case';
import { countsOverall, rulesOf, subjectOf } from '../ledger/rules';
import { daysAhead, loadOwnTimetable } from '../timetable/own-lectures';
import { tallyOwn } from './own-figures';

interface Leave {
  collegeId: string;
  kind: LeaveKind;
  startTime: Date;
  endTime: Date;
}

/** A lecture that is still to be taken, or a session that is scheduled outside any. */
interface ToCome {
  day: string;
  weight: number;
  /** What approved leave makes of it, should the student stay away. */
  onLeave: 'present' | 'leftOut' | undefined;
}

function leaveAhead(context: ActorContext): Promise<Leave[]> {
  return oncePerRequest(context, 'leave ahead', () =>
    executePrepared<Leave>(
      context.em,
      sql`select college_id as "collegeId", kind, start_time as "startTime", end_time as "endTime" from leave_request
        where student_id = ${context.actor.id} and state = 'approved' and end_time > ${new Date(+context.clock.now() - DAY)}`,
    ),
  );
}

/** Undefined when nobody knows how many there will be: the class has no timetable, or its term no last day within reach. */
function toComeIn(context: ActorContext, taught: Class): Promise<ToCome[] | undefined> {
  return oncePerRequest(context, `to come in ${taught.id}`, async () => {
    const [days, rules, now] = [daysAhead(context), rulesOf(taught), context.clock.now()];
    if (!taught.term?.lastDay || taught.term.lastDay > days.to) return undefined;
    const timetable = await loadOwnTimetable(context, days);
    if (!timetable.isWeekly(taught)) return undefined;
    const [lectures, leave] = [timetable.lecturesOf(taught, days), await leaveAhead(context)];
    const scheduled = timetable
      .extraSessionsOf(taught, lectures)
      .filter(({ start }) => start > +now)
      .map(({ start, periods }) => ({
        startTime: new Date(start),
        day: localDay(start, zoneOf(taught.term)),
        periods,
      }));
    return [...lectures.filter(({ state }) => state === 'planned'), ...scheduled].map(
      ({ day: on, startTime, periods }) => {
        const covering = leave.filter(
          (each) =>
            each.collegeId === taught.college?.id && each.startTime <= startTime && startTime < each.endTime,
        );
        const kind = LEAVE_KINDS.find((each) => covering.some((own) => own.kind === each));
        const effect = kind && effectOf(kind, rules);
        return {
          day: on,
          weight: rules.weighByPeriods ? periods : 1,
          // Under a cap, leave to come may not count, so it is not promised.
          onLeave: effect === 'absent' || (kind === 'duty' && rules.dutyLeaveCap) ? undefined : effect,
        };
      },
    );
  });
}

const weightOf = (some: ToCome[]) => some.reduce((sum, { weight }) => sum + weight, 0);

/**
 * Where the student can still end up in an enrolment's subject, its lecture and lab together, as the college judges it.
 * Lectures under approved leave are taken to be missed, and count as the leave does.
 */
export const readForecast = query({
  needs: can.attend,
  input: z.object({
    enrollmentId: id(),
    missing: optional(
      z.array(day('A day')).max(MAX_TIMETABLE_DAYS, `Give at most ${MAX_TIMETABLE_DAYS} days`),
    ),
  }),
  async run(context, { enrollmentId, missing = [] }) {
    const all = (await tallyOwn(context, 'current')).filter(({ endedAt }) => !endedAt);
    const own = all.find((each) => each.id === enrollmentId);
    if (!own || own.joined.archivedAt) return null;
    const keyOf = (taught: Class) =>
      countsOverall(taught) ? `${taught.term?.id} ${subjectOf(taught).key}` : taught.id;
    const parts = all.filter(({ joined }) => keyOf(joined) === keyOf(own.joined));
    const ahead = await Promise.all(parts.map(({ joined }) => toComeIn(context, joined)));
    if (ahead.includes(undefined)) return null;

    const toCome = ahead.flatMap((some) => some ?? []);
    const open = toCome.filter(({ onLeave }) => !onLeave);
    const [left, credited, missed] = [
      open,
      toCome.filter(({ onLeave }) => onLeave === 'present'),
      open.filter((each) => missing.includes(each.day)),
    ].map(weightOf) as [number, number, number];
    const attended = credited + parts.reduce((sum, { figures }) => sum + figures.attendedSessions, 0);
    const total = credited + left + parts.reduce((sum, { figures }) => sum + figures.totalSessions, 0);
    const { requiredPercentage, condonablePercentage } = own.figures;
    const rules = {
      requiredPercentage,
      condonablePercentage,
      roundsBeforeComparing: rulesOf(own.joined).roundsBeforeComparing,
    };
    let needed = 0;
    while (!reaches(attended + needed, total, requiredPercentage, rules)) needed++;
    const best = attended + left - missed;
    return {
      left,
      onLeave: weightOf(toCome) - left,
      missed,
      needed,
      reachable: needed <= left - missed,
      bestPercentage: percentageUnder(best, total, rules),
      bestStanding: outlookOf(best, total, rules).standing,
    };
  },
});
