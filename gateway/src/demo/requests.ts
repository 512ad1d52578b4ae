import { DAY, DEFAULT_ZONE, localDay, MINUTE, startOfDay } from '@haazir/schema';
import { AttendanceSession } from '../db/entities/attendance-session';
import type { Class } from '../db/entities/class';
import { CorrectionRequest } from '../db/entities/correction-request';
import { LeaveRequest } from '../db/entities/leave-request';
import { RollDisagreement } from '../db/entities/roll-disagreement';
import type { User } from '../db/entities/user';
import { execute, sql } from '../db/sql';
import type { Context } from '../domain/core/context';
import { DEMO_ACCOUNTS } from './people';

// Sample data.

const LEAVE = [
  {
    student: 0,
    kind: 'medical',
    daysAgo: 24,
    days: 4,
    details: 'Viral fever. The certificate is with the office.',
    approved: true,
  },
  ...[0, 5, 8, 13].map(
    (student) =>
      ({
        student,
        kind: 'duty',
        daysAgo: 38,
        days: 3,
        details: 'Inter-college hockey tournament',
        approved: true,
      }) as const,
  ),
  { student: 3, kind: 'medical', daysAgo: 6, days: 5, details: 'Sprained ankle', approved: false },
  { student: 16, kind: 'personal', daysAgo: 9, days: 2, details: "My sister's wedding", approved: false },
] as const;

/** Leave, some of it waiting. Of those absent from the class's last session, two say that they were there, and one is excused. A roll disagrees with one scan. */
export async function addRequests({ em, clock }: Context, taught: Class, students: User[]): Promise<void> {
  const today = +startOfDay(localDay(clock.now(), DEFAULT_ZONE), DEFAULT_ZONE);
  for (const { student, kind, daysAgo, days, details, approved } of LEAVE) {
    const startTime = new Date(today - daysAgo * DAY);
    const endTime = new Date(+startTime + days * DAY - MINUTE);
    const decision = approved && { decidedAt: endTime, decidedByName: DEMO_ACCOUNTS[2].name };
    em.create(LeaveRequest, {
      college: taught.college ?? '',
      student: students[student] ?? '',
      kind,
      details,
      startTime,
      endTime,
      createdAt: startTime,
      state: approved ? 'approved' : 'pending',
      ...decision,
    });
  }

  const session = await em.findOneOrFail(
    AttendanceSession,
    { class: taught },
    { orderBy: { startTime: 'desc' } },
  );
  const marked = new Set(
    (
      await execute<{ id: string }>(
        em,
        sql`select student_id as id from mark where session_id = ${session.id}`,
      )
    ).map(({ id }) => id),
  );
  const absent = students.slice(1).filter(({ id }) => !marked.has(id));
  await execute(
    em,
    sql`insert into mark (session_id, student_id, status, method, marked_at, set_by_id)
        select ${session.id}, id, 'excused', 'hand', ${session.endTime}, ${taught.professor.id}
        from user_account where id = ${absent[2]?.id ?? null}`,
  );
  const scanner = students.slice(1).find(({ id }) => marked.has(id));
  if (scanner)
    em.create(RollDisagreement, { session, student: scanner, called: 'absent', createdAt: session.endTime });
  for (const [index, details] of ["My phone's battery died.", 'Scanned the QR with no signal.'].entries()) {
    em.create(CorrectionRequest, {
      session,
      student: absent[index] ?? '',
      details,
      scannedAt: index === 1 ? new Date(+session.startTime + MINUTE) : null,
      state: 'pending',
      createdAt: session.endTime,
    });
  }
}
