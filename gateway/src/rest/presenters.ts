import { className } from '@haazir/schema';
import type * as z from 'zod';
import type { AttendanceSession } from '../db/entities/attendance-session';
import type { Class } from '../db/entities/class';
import type { College } from '../db/entities/college';
import type { Enrollment } from '../db/entities/enrollment';
import type { Subject } from '../db/entities/subject';
import type { User } from '../db/entities/user';
import type { CheckIn } from '../domain/check-in/check-in';
import { readClassFacts } from '../domain/classes/read';
import type { Context } from '../domain/core/context';
import type { Figures } from '../domain/ledger/figures';
import { stateOf } from '../domain/ledger/session-timing';
import type { ListedStudent } from '../domain/reports/class-report';
import { readRolls } from '../domain/reports/class-rolls';
import { type HistoryEntry } from '../domain/reports/student-figures';
import { isRotating } from '../domain/sessions/codes';
import { qrImageOf, readSessionCodes } from '../domain/sessions/display';
import { inParts } from '../scheduling/in-turns';
import type * as shapes from './shapes';

type Shape<Name extends keyof typeof shapes> = z.input<(typeof shapes)[Name]>;

function identify(id: string) {
  return { id, _id: id };
}

export function idsOf(rows: { id: string }[]): { ids: string[] } {
  return { ids: rows.map(({ id }) => id) };
}

export function presentCollege({ id, name }: College): Shape<'college'> {
  return { ...identify(id), name };
}

export function presentListedStudent({
  id,
  name,
  email,
  rollNumber,
  collegeName,
}: ListedStudent): Shape<'person'> {
  return { id, _id: id, name, email, rollNumber, collegeName };
}

function presentPerson({ id, name, email, rollNumber, college }: User): Shape<'person'> {
  return presentListedStudent({ id, name, email, rollNumber, collegeName: college?.name ?? null });
}

export function presentUser(user: User): Shape<'user'> {
  const { role, confirmed, college, createdAt, department, batch, section, group } = user;
  return {
    ...presentPerson(user),
    role,
    confirmed,
    deactivated: user.deactivatedAt !== null,
    department,
    batch,
    section,
    group,
    collegeId: college?.id ?? null,
    createdAt: createdAt.toISOString(),
  };
}

export function presentFigures({ attendedSessions, totalSessions, percentage }: Figures): Shape<'figures'> {
  return { attendedSessions, totalSessions, percentage };
}

export function presentStatistics(figures: Figures): Shape<'statistics'> {
  const { requiredPercentage, standing, canMiss, mustAttend, asOf } = figures;
  return {
    ...presentFigures(figures),
    requiredPercentage,
    standing,
    canMiss,
    mustAttend,
    asOf: asOf.toISOString(),
  };
}

export function presentSubject({
  id,
  name,
  code,
  description,
  credits,
  createdAt,
}: Subject): Shape<'subject'> {
  return { ...identify(id), name, code, description, credits, createdAt: createdAt.toISOString() };
}

export function presentClassHeading(held: Class): Shape<'classHeading'> {
  const { id, subjectName, subjectCode, collegeLabel, section, group, archivedAt } = held;
  return {
    ...identify(id),
    name: className(held),
    subjectName,
    subjectCode,
    collegeName: collegeLabel,
    section,
    group,
    archived: archivedAt !== null,
    termId: held.term?.id ?? null,
  };
}

/** Holds the join code: for the routes of professors and admins only. */
export function presentStaffClass(held: Class): Shape<'staffClass'> {
  const { autoApprove, joinCode, createdAt } = held;
  return { ...presentClassHeading(held), autoApprove, joinCode, createdAt: createdAt.toISOString() };
}

const STUDENTS_A_PART = 2000;

/** With their students' figures, a few classes at a time. */
export async function* presentAdminClasses(
  context: Context,
  classes: Class[],
): AsyncGenerator<Shape<'adminClass'>[]> {
  const facts = await readClassFacts(context, idsOf(classes));
  const largest = Math.max(1, ...[...facts.values()].map(({ studentCount }) => studentCount));
  for (const part of inParts(classes, Math.ceil(STUDENTS_A_PART / largest))) {
    const rolls = await readRolls(context, idsOf(part));
    yield part.map((held) => {
      const roll = rolls.get(held.id) ?? [];
      return {
        ...presentStaffClass(held),
        subjectId: held.subject?.id ?? null,
        professorId: held.professor.id,
        professorName: held.professor.name,
        professorEmail: held.professor.email,
        totalEnrollments: roll.length,
        totalSessions: facts.get(held.id)?.heldSessionCount ?? 0,
        enrolledStudents: roll.map(({ student, figures }) =>
          Object.assign(presentListedStudent(student), presentFigures(figures)),
        ),
      };
    });
  }
}

export function presentEnrollment({
  id,
  status,
  createdAt,
  approvedAt,
  student,
}: Enrollment): Shape<'enrollment'> {
  return {
    ...identify(id),
    status,
    createdAt: createdAt.toISOString(),
    enrollmentDate: (approvedAt ?? createdAt).toISOString(),
    student: presentPerson(student),
  };
}

function presentTiming({ clock }: Context, session: AttendanceSession) {
  const { startTime, endTime } = session;
  return {
    startTime: startTime.toISOString(),
    endTime: endTime.toISOString(),
    state: stateOf(session, clock.now()),
  };
}

export async function sessionPresenter(context: Context, sessions: AttendanceSession[]) {
  const allCodes = await readSessionCodes(context, idsOf(sessions));
  return async (session: AttendanceSession): Promise<Shape<'session'>> => {
    const codes = allCodes.get(session.id);
    return {
      ...identify(session.id),
      ...presentTiming(context, session),
      classId: session.class.id,
      takenByName: session.takenBy?.name ?? null,
      description: session.description,
      periods: session.periods,
      rotating: isRotating(session),
      passCode: codes?.passCode ?? null,
      qrLink: codes?.qrLink ?? null,
      qrImageBase64: codes ? await qrImageOf(codes) : null,
    };
  };
}

export function presentHistoryEntry(context: Context, entry: HistoryEntry): Shape<'historyEntry'> {
  const { session, effect, outcome, weight, markedAt } = entry;
  return {
    sessionId: session.id,
    ...presentTiming(context, session),
    attended: effect === 'present',
    counted: effect !== 'leftOut',
    outcome,
    weight,
    markedAt: markedAt?.toISOString(),
  };
}

export function presentCheckIn(checkIn: CheckIn): Shape<'checkIn'> {
  const { alreadyMarked, markedAt, sessionId, classId, subjectName, subjectCode } = checkIn;
  return {
    message: 'Attendance marked successfully!',
    alreadyMarked,
    markedAt: markedAt.toISOString(),
    sessionId,
    class: { ...identify(classId), name: checkIn.className, subjectName, subjectCode },
  };
}
