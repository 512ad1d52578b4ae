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
import { listApprovedEnrollments } from '../domain/enrollments/read';
import type { Figures } from '../domain/ledger/figures';
import { stateOf } from '../domain/ledger/session-timing';
import type { ListedStudent } from '../domain/reports/class-report';
import { type HistoryEntry, readFigures } from '../domain/reports/student-figures';
import { isRotating } from '../domain/sessions/codes';
import { qrImageOf, readSessionCodes } from '../domain/sessions/display';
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
  return { ...identify(id), name, email, rollNumber, collegeName };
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

export async function adminClassPresenter(context: Context, classes: Class[]) {
  const facts = await readClassFacts(context, idsOf(classes));
  const enrollments = await listApprovedEnrollments(context, idsOf(classes));
  const figuresOf = await readFigures(context, idsOf(enrollments));
  const rosters = new Map(classes.map(({ id }): [string, Enrollment[]] => [id, []]));
  for (const enrollment of enrollments) rosters.get(enrollment.class.id)?.push(enrollment);

  return (held: Class): Shape<'adminClass'> => {
    const roster = rosters.get(held.id) ?? [];
    return {
      ...presentStaffClass(held),
      subjectId: held.subject?.id ?? null,
      professorId: held.professor.id,
      professorName: held.professor.name,
      professorEmail: held.professor.email,
      totalEnrollments: roster.length,
      totalSessions: facts.get(held.id)?.heldSessionCount ?? 0,
      enrolledStudents: roster.map(({ id, student }) => ({
        ...presentPerson(student),
        ...presentFigures(figuresOf(id)),
      })),
    };
  };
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
