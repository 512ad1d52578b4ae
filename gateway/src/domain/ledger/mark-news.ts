import { className, formatDateTime, type MarkStatus, zoneOf } from '@haazir/schema';
import type { AttendanceSession } from '../../db/entities/attendance-session';
import type { Context } from '../core/context';
import { announce, sessionInEvents, studentsInEvents } from '../outbox/announce';
import { notify, withdrawNotices } from '../outbox/notify';
import { watchSession } from '../outbox/session-watch';

interface ChangedMark {
  studentId: string;
  /** Null for no mark. */
  from: MarkStatus | null;
  to: MarkStatus | null;
}

export async function tellOfMarks(context: Context, session: AttendanceSession, marks: ChangedMark[]) {
  if (marks.length === 0) return;
  const cleared = marks.filter(({ to }) => to && to !== 'absent').map(({ studentId }) => studentId);
  if (cleared.length > 0) await withdrawNotices(context, 'absent', session.id, cleared);
  if (cleared.length < marks.length) await watchSession(context, session, 'its absentees');
  const collegeId = session.class.college?.id ?? '';
  await announce(context, collegeId, 'marks.changed', async () => {
    const ids = marks.map(({ studentId }) => studentId);
    const students = await studentsInEvents(context, collegeId, ids);
    const changed = marks.map(({ studentId, from, to }) => ({ student: students.get(studentId), from, to }));
    return [{ ...sessionInEvents(session), marks: changed }];
  });
}

/** Of the answer to an "I was there". */
export async function tellOfCorrections(
  context: Context,
  { id, class: taught, startTime }: AttendanceSession,
  studentIds: string[],
  approved: boolean,
  answer?: string | null,
): Promise<void> {
  if (studentIds.length === 0) return;
  await withdrawNotices(context, 'requestDecided', id, studentIds);
  const notice = {
    about: id,
    title: `Your “I was there” was ${approved ? 'approved' : 'rejected'}`,
    text: `${className(taught)}, ${formatDateTime(startTime, zoneOf(taught.term))}. ${answer ?? ''}`.trim(),
    path: '/student/requests',
  };
  await notify(
    context,
    'requestDecided',
    studentIds.map((userId) => ({ userId, ...notice })),
  );
}
