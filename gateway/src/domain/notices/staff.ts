import {
  addDays,
  className,
  formatDateTime,
  MINUTE,
  mondayOf,
  OFFICE_PATH,
  toLocalField,
} from '@haazir/schema';
import { execute, sql } from '../../db/sql';
import { coversStudent, isInForce } from '../access/duties';
import { type ActorContext, collegeOf, todayOf } from '../core/context';
import { counted } from '../core/domain-error';
import { inTransaction } from '../core/use-case';
import { notify } from '../outbox/notify';
import { listShortage } from '../reports/shortage';
import { teacherOf } from '../timetable/lecture';
import { ownLectures } from '../timetable/own-lectures';

/** Time for a roll that was called with no signal to arrive. */
const UNTAKEN_AFTER = 30 * MINUTE;
const DIGEST_AT = '08:00';

/** Of the lectures that have been over for a while, and were not at the last look. */
export async function tellOfUntaken(context: ActorContext, lastDone: Date | null): Promise<void> {
  if (!lastDone) return;
  const [today, now] = [todayOf(context), context.clock.now()];
  const lectures = await ownLectures(
    context,
    { from: addDays(today, -1), to: today },
    ({ archivedAt }) => !archivedAt,
  );
  const untaken = lectures.filter(
    ({ state, endTime }) =>
      state === 'notTaken' && +endTime + UNTAKEN_AFTER > +lastDone && +endTime + UNTAKEN_AFTER <= +now,
  );
  const notices = untaken.map((lecture) => ({
    userId: teacherOf(lecture).id,
    about: lecture.id,
    title: `No attendance was taken: ${className(lecture.class)}`,
    text: `${formatDateTime(lecture.startTime, context.actor.timeZone)}. Record it, or say that it was cancelled.`,
    path: `/professor/timetable?week=${lecture.day}`,
  }));
  await inTransaction(context, (inner) => notify(inner, 'lectureNotTaken', notices));
}

/** Once a week, from Monday morning, for each adviser and head. */
export async function sendDigests(context: ActorContext, lastDone: Date | null): Promise<void> {
  const { em, clock, actor } = context;
  const monday = mondayOf(todayOf(context));
  const isAfterItsTime = (moment: Date) => toLocalField(moment, actor.timeZone) >= `${monday}T${DIGEST_AT}`;
  if (!lastDone || isAfterItsTime(lastDone) || !isAfterItsTime(clock.now())) return;
  const holders = await execute<{ userId: string; studentIds: string[]; leaveCount: number }>(
    em,
    sql`select user_id as "userId", array_agg(id::text) as "studentIds",
          sum((select count(*) from leave_request where student_id = own.id and state = 'pending'))::int as "leaveCount"
        from (select distinct d.user_id, u.id from duty d join user_account u on u.role = 'student' and u.college_id = d.college_id and ${coversStudent}
          where d.college_id = ${collegeOf(context)} and d.kind in ('adviser', 'head') and ${isInForce(clock.now())}) own group by 1`,
  );
  if (holders.length === 0) return;
  async function figuresUpTo(to: string) {
    const { lines } = await listShortage(context, { to });
    return new Map(
      lines.map(({ row }) => {
        const { student, overall, subjects } = row();
        return [
          student.id,
          {
            overall,
            isShort: [overall, ...subjects.map(({ figures }) => figures)].some(
              ({ standing }) => standing !== 'meets',
            ),
          },
        ];
      }),
    );
  }
  const [now, before] = [await figuresUpTo(addDays(monday, -1)), await figuresUpTo(addDays(monday, -8))];
  const notices = holders.flatMap(({ userId, studentIds, leaveCount }) => {
    const gained = (figure: 'attendedSessions' | 'totalSessions') =>
      studentIds.reduce(
        (sum, id) => sum + (now.get(id)?.overall[figure] ?? 0) - (before.get(id)?.overall[figure] ?? 0),
        0,
      );
    // A week with no sessions is a holiday, and gets no digest.
    if (gained('totalSessions') <= 0) return [];
    const short = studentIds.filter((id) => now.get(id)?.isShort);
    const text = [
      `Attendance last week: ${Math.floor((100 * gained('attendedSessions')) / gained('totalSessions'))}%.`,
      `Short of the requirement: ${short.length} of ${counted(studentIds.filter((id) => now.has(id)).length, 'student')}, ${short.filter((id) => !before.get(id)?.isShort).length} of them newly.`,
      `Leave not yet decided: ${leaveCount}.`,
    ].join('\n');
    return { userId, about: monday, title: 'Your students last week', text, path: OFFICE_PATH };
  });
  await inTransaction(context, (inner) => notify(inner, 'digest', notices));
}
