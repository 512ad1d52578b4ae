import { formatSpan, MARK_STATUSES, type MarkStatus, zoneOf } from '@haazir/schema';
import { AttendanceSession } from '../../db/entities/attendance-session';
import type { RollCall } from '../../db/entities/roll-call';
import { User } from '../../db/entities/user';
import { execute, sql } from '../../db/sql';
import { byId } from '../core/by-id';
import type { ActorContext } from '../core/context';
import { topics } from '../core/topics';
import { changeFigures, toSession } from '../ledger/gate';
import { addMissingMarks, writeMarks } from '../ledger/marks';
import { isOnRoster } from '../ledger/spans';
import { newCodes, newHandle } from '../sessions/codes';
import { fieldsFrom } from '../sessions/lecture-link';
import { type CalledMark, reconcile } from './called-marks';
import type { RollPlace } from './placing';
import { watchSession } from '../outbox/session-watch';

/** Its own session is ended from the first. One that was scheduled for later in its lecture is held now instead. */
async function sessionFor(context: ActorContext, roll: RollCall, place: RollPlace) {
  const { em, clock } = context;
  const { lecture, session, startTime, endTime } = place;
  const now = clock.now();
  if (session && session.startTime <= now) return session;
  const held = { startTime, endTime, endedAt: endTime >= now ? now : null, fromPaper: true };
  if (session) return Object.assign(session, held);
  return em.create(AttendanceSession, {
    ...held,
    ...newCodes(true),
    handle: newHandle(),
    periods: roll.periods,
    ...fieldsFrom(lecture),
    class: roll.class,
    takenBy: roll.calledById === null ? null : await em.findOne(User, roll.calledById),
    createdAt: now,
  });
}

/** Who is on the session's roster now, with what bears on their mark. */
async function circumstancesIn({ em }: ActorContext, session: AttendanceSession) {
  const standsAt = session.lectureStart ?? session.startTime;
  return byId(
    await execute<{ id: string; onLeave: boolean; asked: boolean }>(
      em,
      sql`select e.student_id as id,
          exists (select from leave_request l where l.student_id = e.student_id and l.college_id = ${session.class.college?.id ?? null}
            and l.state = 'approved' and l.start_time <= ${standsAt} and ${standsAt} < l.end_time) as "onLeave",
          exists (select from correction_request r where r.student_id = e.student_id and r.session_id = ${session.id} and r.state = 'pending') as asked
        from enrollment e where e.class_id = ${session.class.id} and ${isOnRoster(session.startTime)}`,
    ),
  );
}

async function markRoll(context: ActorContext, session: AttendanceSession, all: CalledMark[]): Promise<void> {
  const roster = await circumstancesIn(context, session);
  // Leave stands unless the student was named. An "I was there" is answered as a request, and not by the roll.
  const called = all.filter(({ studentId, status, touched }) => {
    const student = roster.get(studentId);
    return student && (touched || !student.onLeave) && !(status === 'absent' && student.asked);
  });
  const recorded = await addMissingMarks(
    context,
    session,
    new Map(called.flatMap(({ studentId, status }) => (status ? [[studentId, status] as const] : []))),
  );
  const due = (verdict: ReturnType<typeof reconcile>, status?: MarkStatus) =>
    called.filter((mark) => {
      const earlier = recorded.get(mark.studentId);
      const found = earlier ? reconcile(mark, earlier) : mark.status ? 'keep' : 'ask';
      return found === verdict && (!status || mark.status === status);
    });

  for (const status of MARK_STATUSES) {
    const studentIds = due('replace', status).map(({ studentId }) => studentId);
    if (studentIds.length > 0)
      await writeMarks(context, session, { studentIds, status, reason: 'Roll call' });
  }
  await execute(
    context.em,
    sql`insert into roll_disagreement (id, created_at, session_id, student_id, called)
        select gen_random_uuid(), ${context.clock.now()}, ${session.id}, "studentId", status
        from json_to_recordset(${JSON.stringify(due('ask'))}) as asked ("studentId" uuid, status text)
        on conflict (session_id, student_id) do update set called = excluded.called`,
  );
}

/** Makes a roll part of the record. One audit entry stands for all the marks that it adds. */
export async function recordRoll(
  context: ActorContext,
  roll: RollCall,
  place: RollPlace,
  called: CalledMark[],
  reason?: string,
): Promise<void> {
  const taught = roll.class;
  const startTime = earliestOf(place);
  const absent = called.filter(({ status }) => status === 'absent').length;
  const change = { ...toSession({ class: taught, startTime }, 'Roll call'), reason };
  await changeFigures(context, { ...change, action: null }, async () => {
    const session = (roll.session = await sessionFor(context, roll, place));
    await watchSession(context, session, session.fromPaper ? 'its end' : 'its absentees');
    await changeFigures(
      context,
      {
        ...change,
        action: 'roll.called',
        sessionId: session.id,
        newValue: `${formatSpan(place.startTime, place.endTime, zoneOf(taught.term))}, ${absent} absent of ${called.length}`,
        topics: [topics.marks(session.id), topics.roster(taught.id)],
      },
      () => markRoll(context, session, called),
    );
  });
}

/** The first moment whose figures a roll would change. */
export function earliestOf({ session, startTime }: RollPlace): Date {
  return session && session.startTime < startTime ? session.startTime : startTime;
}
