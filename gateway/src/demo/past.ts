import { DAY, DEFAULT_RULES, DEFAULT_ZONE, localDay, placementOf, startOfDay } from '@haazir/schema';
import { Class } from '../db/entities/class';
import { College } from '../db/entities/college';
import { Enrollment } from '../db/entities/enrollment';
import { Term } from '../db/entities/term';
import { User } from '../db/entities/user';
import { execute, sql } from '../db/sql';
import { newJoinCode } from '../domain/classes/join-code';
import { setClosed } from '../domain/college/closing';
import type { Context } from '../domain/core/context';
import { endEnrollments } from '../domain/ledger/leaving';
import { moveStudents } from '../domain/ledger/moves';
import { changePlacements } from '../domain/people/placements';
import { PAST_COURSES } from './courses';
import { addHistory } from './history';

// Sample data.

const PAST_TERM_DAYS = 42;

/** A term that closed some days ago, with a lower requirement than today's. */
export async function addClosedTerm(
  present: Context,
  college: College,
  professors: User[],
  students: User[],
  daysAgo: number,
): Promise<void> {
  const closedAt = new Date(+present.clock.now() - daysAgo * DAY);
  const createdAt = new Date(+closedAt - PAST_TERM_DAYS * DAY);
  const context = { ...present, clock: { now: () => closedAt } };
  const term = context.em.create(Term, {
    ...DEFAULT_RULES,
    collegeId: college.id,
    timeZone: college.timeZone,
    name: 'Semester 2',
    firstDay: localDay(createdAt, DEFAULT_ZONE),
    lastDay: localDay(closedAt, DEFAULT_ZONE),
    requiredPercentage: 70,
    createdAt,
  });
  for (const course of PAST_COURSES) {
    const taught = context.em.create(Class, {
      college,
      term,
      professor: professors[course.professor] ?? '',
      subjectName: course.name,
      subjectCode: course.code,
      collegeLabel: college.name,
      autoApprove: false,
      joinCode: newJoinCode(),
      createdAt,
    });
    for (const student of students)
      context.em.create(Enrollment, {
        class: taught,
        student,
        status: 'approved',
        createdAt,
        approvedAt: createdAt,
      });
    await addHistory(context, taught, course, students, PAST_TERM_DAYS);
  }
  await setClosed(context, term, 'admin');
  Object.assign(college, DEFAULT_RULES);
}

/** One student changed section three weeks ago, and another left the college. */
export async function addComingsAndGoings(
  context: Context,
  college: College,
  mover: User,
  leaver: User,
): Promise<void> {
  const { em, clock } = context;
  const day = localDay(+clock.now() - 21 * DAY, DEFAULT_ZONE);
  const at = startOfDay(day, DEFAULT_ZONE);
  const to = await em.findOneOrFail(Class, { section: 'B' });
  const { id: enrollmentId, class: from } = await em.findOneOrFail(Enrollment, {
    student: mover,
    class: { section: 'A' },
  });
  await moveStudents(context, [{ enrollmentId, student: mover, from, to }], at);
  await changePlacements(
    context,
    [{ id: mover.id, to: { ...placementOf(mover), section: 'B', group: 'B2' } }],
    day,
  );
  await endEnrollments(context, { collegeId: college.id, studentIds: [leaver.id], at });
  leaver.deactivatedAt = at;
  await execute(
    em,
    sql`delete from mark using attendance_session s where s.id = session_id and start_time >= ${at}
          and (student_id = ${leaver.id} or (student_id = ${mover.id} and class_id = ${from.id}))`,
  );
  await execute(
    em,
    sql`insert into mark (session_id, student_id, status, method, marked_at)
        select id, ${mover.id}, 'present', 'qr', start_time from attendance_session where class_id = ${to.id} and start_time >= ${at}`,
  );
}
