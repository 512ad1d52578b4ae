import { DAY, DEFAULT_ZONE, HOUR, localDay, MINUTE, type Role, startOfDay } from '@haazir/schema';
import { Class } from '../db/entities/class';
import { Enrollment } from '../db/entities/enrollment';
import { Subject } from '../db/entities/subject';
import { User } from '../db/entities/user';
import { execute, sql } from '../db/sql';
import { describeOwnDays } from '../domain/access/substitutes';
import { newJoinCode } from '../domain/classes/join-code';
import { loadSpellings } from '../domain/college/departments';
import { findOrFoundCollege } from '../domain/college/founding';
import { termForNewClass } from '../domain/college/terms';
import { audit } from '../domain/core/audit';
import type { Context } from '../domain/core/context';
import { rollFields } from '../domain/people/roll-number';
import { Course, COURSES, STUDENT_COUNT } from './courses';
import { addDuties } from './duties';
import { addHistory, addSession } from './history';
import { addClosedTerm, addComingsAndGoings } from './past';
import { DEMO_ACCOUNTS, DEMO_COLLEGE, emailOf, OTHER_PROFESSORS, studentName } from './people';
import { addRequests } from './requests';
import { addTimetable } from './timetable';

const TERM_DAYS = 60;

/** Two sections of 60 in one department and two of 40 in another, each in two lab groups. */
function seatOf(index: number, termStart: Date) {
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

  const { spell, storeDepartments } = await loadSpellings(context, college.id);
  const addUser = (role: Role, name: string, email = emailOf(name), confirmed = true) =>
    em.create(User, { role, name, email, confirmed, college, passwordHash, createdAt });
  const played = DEMO_ACCOUNTS.map(({ role, name, email }) => addUser(role, name, email));
  const playing = (role: Role) => played.filter((user) => user.role === role);
  const professors = [...playing('professor'), ...OTHER_PROFESSORS.map((name) => addUser('professor', name))];
  const classmates = Array.from({ length: STUDENT_COUNT - 1 }, (_, index) =>
    addUser('student', studentName(index)),
  );
  const students = [...playing('student'), ...classmates];
  for (const [index, student] of students.entries()) em.assign(student, spell(seatOf(index, createdAt)));
  await storeDepartments();
  // Imported, and yet to set a password; and one who registered a second account.
  for (const student of students.slice(-12)) student.passwordHash = null;
  addUser('student', studentName(4), 'second.account@example.edu', false);
  addUser('college_admin', 'Sunita Varghese', undefined, false);

  await addClosedTerm(context, college, professors, students.slice(0, 60), TERM_DAYS + 10);
  const term = await termForNewClass(context, college);
  Object.assign(term, {
    name: 'Semester 3',
    firstDay: localDay(createdAt, DEFAULT_ZONE),
    lastDay: localDay(+clock.now() + 45 * DAY, DEFAULT_ZONE),
  });
  const subjects = new Map<string, Subject>();
  const timetabled: [Class, Course][] = [];
  for (const [index, course] of COURSES.entries()) {
    const { name, code, description, credits } = course;
    const subject =
      subjects.get(code) ?? em.create(Subject, { college, name, code, description, credits, createdAt });
    subjects.set(code, subject);
    const taught = em.create(Class, {
      sessionPeriods: course.periods ?? 1,
      college,
      term,
      subject,
      professor: professors[course.professor] ?? '',
      subjectName: name,
      subjectCode: code,
      collegeLabel: college.name,
      autoApprove: index > 0,
      ...course.label,
      joinCode: newJoinCode(),
      createdAt: new Date(createdAt.getTime() - index * MINUTE),
    });
    timetabled.push([taught, course]);
    const enrolled = students.slice(...course.students);
    for (const student of enrolled) {
      em.create(Enrollment, { class: taught, student, status: 'approved', createdAt, approvedAt: createdAt });
    }
    for (const student of taught.autoApprove ? [] : students.slice(course.students[1]).slice(0, 3)) {
      em.create(Enrollment, { class: taught, student, status: 'pending', createdAt: clock.now() });
    }
    await addHistory(context, taught, course, enrolled, TERM_DAYS);
    if (index !== 0) continue;
    await addRequests(context, taught, enrolled);
    const tomorrow = +startOfDay(localDay(+clock.now() + DAY, DEFAULT_ZONE), DEFAULT_ZONE);
    addSession(context, taught, new Date(tomorrow + course.hour * HOUR), 10).createdAt = clock.now();
    const cover = {
      firstDay: localDay(clock.now(), DEFAULT_ZONE),
      lastDay: localDay(+clock.now() + 14 * DAY, DEFAULT_ZONE),
    };
    await execute(
      em,
      sql`insert into co_teacher (class_id, professor_id, first_day, last_day)
          values (${taught.id}, ${professors[2]?.id ?? null}, ${cover.firstDay}, ${cover.lastDay})`,
    );
    audit(context, 'co_teacher.added', {
      class: taught,
      person: professors[2],
      newValue: describeOwnDays(cover),
    });
  }
  await addTimetable(context, timetabled, localDay(+clock.now() - TERM_DAYS * DAY, DEFAULT_ZONE), professors);
  await addDuties(context, college, professors, students);
  const [leaver, mover] = students.slice(58, 60);
  if (leaver && mover) await addComingsAndGoings(context, college, mover, leaver);
}
