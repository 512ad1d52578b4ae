import { MINUTE } from '@haazir/schema';
import { AttendanceSession } from '../db/entities/attendance-session';
import { Class } from '../db/entities/class';
import { Enrollment } from '../db/entities/enrollment';
import { User } from '../db/entities/user';
import { execute, sql } from '../db/sql';
import { anonymousContext, type Context, type Services } from '../domain/core/context';
import { topics } from '../domain/core/topics';
import { inTransaction } from '../domain/core/use-case';
import { hashPassword } from '../domain/identity/passwords';
import { fieldsFrom, lectureAt } from '../domain/sessions/lecture-link';
import { addMarks, addSession } from './history';
import { DEMO_ACCOUNTS, DEMO_PASSWORD } from './people';
import { seedCollege } from './seed';
import { addExtraLecture, runningLecture } from './timetable';
import { noteBrowsers } from '../domain/ledger/browsers';
import { addMessages } from './messages';
import { addTermEnd } from './term-end';

/** A session that began two minutes ago, which most of the hall has marked, two on one phone, but not the student to play. */
async function startSession(context: Context, onlyIfOver: boolean): Promise<void> {
  const { em, clock } = context;
  const [student, professor] = DEMO_ACCOUNTS;
  const taught = await em.findOne(
    Class,
    { professor: { email: professor.email }, archivedAt: null },
    { orderBy: { subjectCode: 'asc' } },
  );
  if (!taught) return;
  const current = await runningLecture(context, taught);
  if (current && onlyIfOver) return;
  if (!current || current.sessionId) await addExtraLecture(context, taught);
  const now = clock.now();
  const running = { class: taught, endedAt: null, startTime: { $lte: now }, endTime: { $gte: now } };
  await em.nativeUpdate(AttendanceSession, running, { endedAt: now });

  const roster = await em.find(Enrollment, { class: taught, status: 'approved' });
  const early = roster
    .map((row) => row.student)
    .filter(({ email }, index) => email !== student.email && index % 4 > 0);
  const lecture = await lectureAt(context, taught, now);
  const session = Object.assign(
    addSession(context, taught, new Date(now.getTime() - 2 * MINUTE), 60),
    fieldsFrom(lecture),
  );
  context.events.publish(topics.class(taught.id));
  await addMarks(context, session, early);
  // One has marked for another, today and before. A third has a new phone.
  const [lender = null, borrower = null, renewed = null] = early.slice(1, 4).map(({ id }) => id);
  await execute(
    em,
    sql`update mark set device = ${`sample ${lender}`} where student_id = ${borrower}
        and session_id in (select id from attendance_session where class_id = ${taught.id} order by start_time desc limit 5)`,
  );
  await execute(
    em,
    sql`update mark set device = 'sample new' where session_id = ${session.id} and student_id = ${renewed}`,
  );
}

/** Makes the sample college once, keeps what visitors change in it, and has a session running at every start. */
export async function prepareDemo(services: Services): Promise<void> {
  const context = anonymousContext(services);
  if ((await context.em.count(User)) === 0) {
    const passwordHash = await hashPassword(DEMO_PASSWORD);
    await inTransaction(context, (inner) => seedCollege(inner, passwordHash));
    await execute(context.em, sql`analyze`);
    await addMessages(context);
    await addTermEnd(context);
  }
  await inTransaction(context, (inner) => startSession(inner, false));
  await noteBrowsers(context);
}

/** For a demo that is left on: when its lecture is over, another begins. */
export function keepDemoRunning(services: Services): Promise<void> {
  return inTransaction(anonymousContext(services), (context) => startSession(context, true));
}
