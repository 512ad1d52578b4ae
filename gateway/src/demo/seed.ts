import { DAY, HOUR, indiaDay, MINUTE, type Role, startOfIndiaDay } from '@haazir/schema';
import { AttendanceSession } from '../db/entities/attendance-session';
import { Class } from '../db/entities/class';
import { Enrollment } from '../db/entities/enrollment';
import { Subject } from '../db/entities/subject';
import { User } from '../db/entities/user';
import { execute, sql } from '../db/sql';
import { newJoinCode } from '../domain/classes/join-code';
import { describeCover } from '../domain/access/substitutes';
import { findOrFoundCollege } from '../domain/college/founding';
import { rollFields } from '../domain/people/roll-number';
import { audit } from '../domain/core/audit';
import type { Context } from '../domain/core/context';
import { newCodes, newHandle } from '../domain/sessions/codes';
import { DEMO_ACCOUNTS, DEMO_COLLEGE, emailOf, OTHER_PROFESSORS, studentName } from './people';
import { addRequests } from './requests';
import { type Course, COURSES, STUDENT_COUNT } from './timetable';

const TERM_DAYS = 60;
const GOLDEN_RATIO = 0.618_033_988_75;

/** Evenly spread over 0 to 1, and the same on every run. */
const spread = (index: number) => (index * GOLDEN_RATIO) % 1;

/** Two sections of 60 in one department and two of 40 in another, each in two lab groups. */
function placementOf(index: number, termStart: Date) {
  const [department, place, sectionSize] = index < 120 ? ['CSE', index, 60] : ['IT', index - 120, 40];
  const batch = termStart.getUTCFullYear() - 1;
  const section = place < sectionSize ? 'A' : 'B';
  const group = `${section}${place % sectionSize < sectionSize / 2 ? 1 : 2}`;
  return {
    ...rollFields(`${batch % 100}${department}${String(place + 1).padStart(3, '0')}`),
    department,
    batch,
    section,
    group,
  };
}

export function addSession(
  { em }: Context,
  taught: Class,
  startTime: Date,
  minutes: number,
): AttendanceSession {
  return em.create(AttendanceSession, {
    class: taught,
    takenBy: taught.professor,
    periods: taught.sessionPeriods,
    startTime,
    endTime: new Date(startTime.getTime() + minutes * MINUTE),
    createdAt: startTime,
    handle: newHandle(),
    ...newCodes(false),
  });
}

export async function addMarks({ em }: Context, session: AttendanceSession, students: User[]): Promise<void> {
  await em.flush();
  await execute(
    em,
    sql`insert into mark (session_id, student_id, status, method, marked_at)
        select ${session.id}, id, 'present', case when n % 5 = 0 then 'code' else 'qr' end,
               ${session.startTime}::timestamptz + (n * 37 % 110) * interval '1 second'
        from unnest(${students.map(({ id }) => id)}::uuid[]) with ordinality as s (id, n)`,
  );
}

async function addHistory(context: Context, taught: Class, course: Course, students: User[]): Promise<void> {
  const today = startOfIndiaDay(indiaDay(context.clock.now())).getTime();
  for (let daysAgo = TERM_DAYS, held = 0; daysAgo > 0; daysAgo--) {
    const start = new Date(today - daysAgo * DAY + course.hour * HOUR);
    if (!course.weekdays.includes(start.getUTCDay())) continue;
    held++;
    // Most come nearly always, and a tail seldom does.
    const came = students.filter((_student, index) => {
      const habit =
        (index === 0 && course.playedStudentComes) || 0.97 - 0.55 * spread(index + course.hour) ** 4;
      return spread(held + index * index) < habit;
    });
    await addMarks(context, addSession(context, taught, start, 10), came);
  }
}

/** Fills an empty database with the sample college and two months of its attendance. */
export async function seedCollege(context: Context, passwordHash: string): Promise<void> {
  const { em, clock } = context;
  const createdAt = new Date(clock.now().getTime() - (TERM_DAYS + 3) * DAY);
  const { college } = await findOrFoundCollege(context, DEMO_COLLEGE);
  em.assign(college, {
    code: 'SIT',
    address: '1 Sample Road',
    city: 'Pune',
    state: 'Maharashtra',
    pincode: '411001',
  });

  const addUser = (role: Role, name: string, email = emailOf(name), confirmed = true) =>
    em.create(User, { role, name, email, confirmed, college, passwordHash, createdAt });
  const played = DEMO_ACCOUNTS.map(({ role, name, email }) => addUser(role, name, email));
  const playing = (role: Role) => played.filter((user) => user.role === role);
  const professors = [...playing('professor'), ...OTHER_PROFESSORS.map((name) => addUser('professor', name))];
  const classmates = Array.from({ length: STUDENT_COUNT - 1 }, (_, index) =>
    addUser('student', studentName(index)),
  );
  const students = [...playing('student'), ...classmates];
  for (const [index, student] of students.entries()) em.assign(student, placementOf(index, createdAt));
  // Imported, and yet to set a password; and one who registered a second account.
  for (const student of students.slice(-12)) student.passwordHash = null;
  addUser('student', studentName(4), 'second.account@example.edu', false);
  addUser('college_admin', 'Sunita Varghese', undefined, false);

  for (const [index, course] of COURSES.entries()) {
    const { name, code, description, credits } = course;
    const taught = em.create(Class, {
      sessionPeriods: course.periods ?? 1,
      college,
      subject: em.create(Subject, { college, name, code, description, credits, createdAt }),
      professor: professors[course.professor] ?? '',
      subjectName: name,
      subjectCode: code,
      collegeLabel: college.name,
      autoApprove: index > 0,
      ...course.label,
      joinCode: newJoinCode(),
      createdAt: new Date(createdAt.getTime() - index * MINUTE),
    });
    const enrolled = students.slice(...course.students);
    for (const student of enrolled) {
      em.create(Enrollment, { class: taught, student, status: 'approved', createdAt, approvedAt: createdAt });
    }
    for (const student of taught.autoApprove ? [] : students.slice(course.students[1]).slice(0, 3)) {
      em.create(Enrollment, { class: taught, student, status: 'pending', createdAt: clock.now() });
    }
    await addHistory(context, taught, course, enrolled);
    if (index !== 0) continue;
    await addRequests(context, taught, enrolled);
    const tomorrow = +startOfIndiaDay(indiaDay(+clock.now() + DAY));
    addSession(context, taught, new Date(tomorrow + course.hour * HOUR), 10).createdAt = clock.now();
    const cover = { firstDay: indiaDay(clock.now()), lastDay: indiaDay(+clock.now() + 14 * DAY) };
    await execute(
      em,
      sql`insert into co_teacher (class_id, professor_id, first_day, last_day)
          values (${taught.id}, ${professors[2]?.id ?? null}, ${cover.firstDay}, ${cover.lastDay})`,
    );
    audit(context, 'co_teacher.added', {
      class: taught,
      person: professors[2],
      newValue: describeCover(cover),
    });
  }
}
