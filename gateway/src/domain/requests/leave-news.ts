import { formatLeaveSpan, HOME_PATHS, OFFICE_PATH, OUTCOME_NAMES } from '@haazir/schema';
import type { LeaveRequest } from '../../db/entities/leave-request';
import { execute } from '../../db/sql';
import type { Context } from '../core/context';
import { announce, studentsInEvents } from '../outbox/announce';
import { notify, withdrawNotices } from '../outbox/notify';
import { closedTermNotes } from './closed-terms';
import { decidersOf } from './leave-steps';

const spanOf = ({ startTime, endTime, college }: LeaveRequest) =>
  formatLeaveSpan(startTime, endTime, college.timeZone);

/** Tells those at whose step it now waits. */
export async function tellDeciders(context: Context, leave: LeaveRequest): Promise<void> {
  await context.em.flush();
  await withdrawNotices(context, 'leaveWaiting', leave.id);
  const deciders = await execute<{ id: string; isAdmin: boolean }>(
    context.em,
    decidersOf(leave.id, context.clock.now()),
  );
  await notify(
    context,
    'leaveWaiting',
    deciders.map(({ id, isAdmin }) => ({
      userId: id,
      about: leave.id,
      title: `${leave.student.name} asks for leave`,
      text: `${OUTCOME_NAMES[leave.kind][1]}, ${spanOf(leave)}. It waits for your decision.`,
      path: `${isAdmin ? HOME_PATHS.college_admin : OFFICE_PATH}/attendance/leave`,
    })),
  );
}

/** Of leave in one college that has just been decided, or granted. */
export async function tellOfDecisions(context: Context, leaves: LeaveRequest[]): Promise<void> {
  await context.em.flush();
  const collegeId = leaves[0]?.college.id;
  if (!collegeId) return;
  const closed = await closedTermNotes(
    context,
    leaves.map(({ id }) => id),
  );
  await notify(
    context,
    'requestDecided',
    leaves.map((leave) => ({
      userId: leave.student.id,
      about: leave.id,
      title: `Your ${OUTCOME_NAMES[leave.kind][1].toLowerCase()} was ${leave.state}`,
      text: [`${spanOf(leave)}.`, closed.get(leave.id), leave.answer].filter(Boolean).join(' '),
      path: '/student/requests',
    })),
  );
  await announce(context, collegeId, 'leave.decided', async () => {
    const students = await studentsInEvents(
      context,
      collegeId,
      leaves.map(({ student }) => student.id),
    );
    return leaves.map(({ id, kind, startTime, endTime, state, student }) => ({
      leave: { id, kind, startTime, endTime, state },
      student: students.get(student.id),
    }));
  });
}
