import {
  addDays,
  idInput,
  LEAVE_KINDS,
  type LeaveKind,
  localDay,
  MAX_TIMETABLE_DAYS,
  type Outcome,
} from '@haazir/schema';
import { Class } from '../../db/entities/class';
import type { LeaveRequest } from '../../db/entities/leave-request';
import { findByIds } from '../../db/find-by-sql';
import { execute, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import type { ActorContext } from '../core/context';
import { query } from '../core/use-case';
import { add, limitedFigures } from '../ledger/figures';
import { places, standsAt } from '../ledger/places';
import { rulesOf } from '../ledger/rules';
import { tallyEach } from '../ledger/tally';
import { loadTimetableOf } from '../timetable/timetable';
import { closedTermNotes } from './closed-terms';
import { findLeave } from './leave';

interface Touched {
  /** The enrolment whose figures include it. */
  countedIn: string;
  classId: string;
  startTime: Date;
  outcome: Outcome;
  weight: number;
}

/** Leave stands in for an absence, and for leave of a kind that gives way to it. */
function isReplaced(outcome: Outcome, kind: LeaveKind): outcome is 'absent' | LeaveKind {
  return (
    outcome === 'absent' || LEAVE_KINDS.findIndex((each) => each === outcome) > LEAVE_KINDS.indexOf(kind)
  );
}

async function lecturesAhead(context: ActorContext, leave: LeaveRequest, classes: Class[]) {
  const [from = '', last = ''] = [Math.max(+leave.startTime, +context.clock.now()), leave.endTime].map((at) =>
    localDay(at, leave.college.timeZone),
  );
  if (last < from) return [];
  const to = [last, addDays(from, MAX_TIMETABLE_DAYS - 1)].sort()[0] ?? last;
  const timetable = await loadTimetableOf(
    context,
    classes.map(({ id }) => id),
    { from, to },
  );
  return classes
    .flatMap((taught) => timetable.lecturesOf(taught))
    .filter(
      ({ state, startTime }) =>
        state === 'planned' && leave.startTime <= startTime && startTime < leave.endTime,
    );
}

/** The sessions and lectures that a request covers, and each class's figures now and if it were approved. */
export const readLeaveImpact = query({
  needs: can.viewLeave,
  input: idInput,
  async run(context, { id }) {
    const { em, clock } = context;
    const leave = await findLeave(context, id);
    const { kind, startTime, endTime } = leave;
    const which = sql`e.student_id = ${leave.student.id} and c.college_id = ${leave.college.id} and c.archived_at is null`;
    const touched = await execute<Touched>(
      em,
      sql`select coalesce(own.moved_to_id, own.id) as "countedIn", own.class_id as "classId", ${standsAt} as "startTime", outcome, weight
          from ${places(which, {}, clock.now(), sql`${standsAt} >= ${startTime} and ${standsAt} < ${endTime}`)} place
          join enrollment own on own.id = enrollment_id join attendance_session s on s.id = session_id`,
    );
    const tallied = await tallyEach(context, which);
    const classes = await findByIds(
      em,
      Class,
      tallied.map(({ classId }) => classId),
    );
    const current = tallied
      .filter(({ endedAt }) => !endedAt)
      .flatMap(({ classId }) => classes.get(classId) ?? []);
    const ahead = await lecturesAhead(context, leave, current);

    const changes = tallied.flatMap(({ id: enrollmentId, classId, figures: before }) => {
      const taught = classes.get(classId);
      const own = touched.filter(({ countedIn }) => countedIn === enrollmentId);
      if (!taught || own.length === 0) return [];
      const [counts, rules] = [{ ...before }, rulesOf(taught)];
      for (const { outcome, weight } of own) {
        if (!isReplaced(outcome, kind)) continue;
        if (outcome !== 'absent') add(counts, { outcome, sum: -weight }, rules);
        add(counts, { outcome: kind, sum: weight }, rules);
      }
      return { class: taught, before, after: limitedFigures(counts, rules, before.asOf, false, before.own) };
    });
    const lectures = [
      ...touched.flatMap(({ classId, ...place }) => {
        const taught = classes.get(classId);
        return taught ? { class: taught, startTime: place.startTime, outcome: place.outcome } : [];
      }),
      ...ahead.map((lecture) => ({ class: lecture.class, startTime: lecture.startTime, outcome: null })),
    ];
    return {
      note: (await closedTermNotes(context, [id])).get(id),
      changes,
      lectures: lectures.sort((one, other) => +one.startTime - +other.startTime),
    };
  },
});
