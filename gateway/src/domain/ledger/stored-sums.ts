// Marks are summed ahead of time, by session in `session_sum` and by student in `student_sum`. A session is added once it
// is over, so a scan pays nothing for it. From then on the database's triggers carry each change to its marks into both.
// Figures never depend on how far this has got: `sums.ts` reads the marks of whatever is not in them.

import { CLAIM_MINUTES, MINUTE, REOPEN_MINUTES } from '@haazir/schema';
import { AttendanceSession } from '../../db/entities/attendance-session';
import { isLockTimeout } from '../../db/failures';
import { execute, Sql, sql } from '../../db/sql';
import { inParts } from '../../scheduling/in-turns';
import type { Context } from '../core/context';
import { inTransaction } from '../core/use-case';
import { isAttended } from './places';

/** By then no claim or reopening can bring more scans. */
const SETTLED_MS = (Math.max(CLAIM_MINUTES, REOPEN_MINUTES) + 5) * MINUTE;
/** So that a step is short, on the embedded database too. */
const SESSIONS_A_STEP = 10;

/** What `student_sum` holds for the marks of these sessions `s`, which have a class and periods. */
function sumsOfStudents(sessions: Sql): Sql {
  return sql`select s.class_id, student_id,
      count(*) filter (where ${isAttended}) as attended, count(*) filter (where status = 'excused') as excused,
      coalesce(sum(periods) filter (where ${isAttended}), 0) as attended_periods,
      coalesce(sum(periods) filter (where status = 'excused'), 0) as excused_periods
    from ${sessions} s, lateral (select student_id, status from mark where session_id = s.session_id and status <> 'absent' offset 0) m
    group by 1, 2`;
}

/** Beside a row that has a `session_id`: what `session_sum` holds for it. */
const SUM_OF_SESSION = sql`lateral (select count(*) filter (where ${isAttended}) as attended,
  count(*) filter (where status = 'excused') as excused from mark m where session_id = s.session_id) counted`;

async function addToSums({ em }: Context, sessionIds: string[]): Promise<void> {
  // Should it meet someone's change, it is this that gives way, long before the database would choose between them.
  await execute(em, sql`set local lock_timeout = '100ms'`);
  const locked = await execute<{ id: string }>(
    em,
    sql`select id from attendance_session where id = any(${sessionIds}) for update skip locked`,
  );
  await execute(
    em,
    sql`with added as (
          insert into session_sum select s.*, counted.*
          from (select id as session_id, class_id, periods from attendance_session where id = any(${locked.map(({ id }) => id)})) s, ${SUM_OF_SESSION}
          on conflict do nothing returning *)
        insert into student_sum as t ${sumsOfStudents(sql`added`)} order by 1, 2
        on conflict (class_id, student_id) do update set
          attended = t.attended + excluded.attended, excused = t.excused + excluded.excused,
          attended_periods = t.attended_periods + excluded.attended_periods,
          excused_periods = t.excused_periods + excluded.excused_periods`,
  );
}

/** Adds the sessions that are over, latest classes first. Any gateway may do so at any time. What is in use is left for the next time. */
export async function sumSettledSessions(context: Context, isStopping = () => false): Promise<void> {
  const classes = await execute<{ ids: string[] }>(
    context.em,
    sql`select array_agg(id::text) as ids from attendance_session s
        where coalesce(ended_at, end_time) < ${new Date(+context.clock.now() - SETTLED_MS)}
          and not exists (select from session_sum where session_id = s.id)
        group by class_id order by max(start_time) desc`,
  );
  const steps = classes.flatMap(({ ids }) => inParts(ids, SESSIONS_A_STEP));
  for (const ids of steps) {
    if (isStopping()) return;
    await inTransaction(context, (inner) => addToSums(inner, ids)).catch((error: unknown) => {
      if (!isLockTimeout(error)) throw error;
    });
  }
  // After an upgrade or a restore, or the planner would take the tables for empty.
  if (steps.length > 100) await execute(context.em, sql`analyze session_sum, student_sum`);
}

/** Changes to one class's summed marks take turns, or two of them could reach its students' sums in different orders. */
export async function lockSumsOf({ em }: Context, session: AttendanceSession): Promise<void> {
  await execute(
    em,
    sql`select from session_sum where class_id = (select class_id from session_sum where session_id = ${session.id})
        order by session_id for update`,
  );
}

/** The classes whose stored sums differ from their marks, as they might after someone's edit with triggers off. */
export async function findWrongSums({ em }: Context): Promise<string[]> {
  const wrong: string[] = [];
  for (const { id } of await execute<{ id: string }>(
    em,
    sql`select class_id as id from session_sum union select class_id from student_sum`,
  )) {
    const summed = sql`(select * from session_sum where class_id = ${id})`;
    const differences = await execute<object>(
      em,
      sql`select from ${summed} s, ${SUM_OF_SESSION} where (s.attended, s.excused) <> (counted.attended, counted.excused)
            or not exists (select from attendance_session where id = s.session_id and class_id = s.class_id)
          union all
          select from (select * from student_sum where class_id = ${id}) t full join (${sumsOfStudents(summed)}) m using (student_id)
          where (coalesce(t.attended, 0), coalesce(t.excused, 0), coalesce(t.attended_periods, 0), coalesce(t.excused_periods, 0))
             <> (coalesce(m.attended, 0), coalesce(m.excused, 0), coalesce(m.attended_periods, 0), coalesce(m.excused_periods, 0))`,
    );
    if (differences.length > 0) wrong.push(id);
  }
  return wrong;
}

export async function rebuildSums(context: Context, classIds: string[]): Promise<void> {
  for (const id of classIds)
    await inTransaction(context, async ({ em }) => {
      await execute(em, sql`select from attendance_session where class_id = ${id} order by id for update`);
      await execute(em, sql`delete from session_sum where class_id = ${id}`);
      await execute(em, sql`delete from student_sum where class_id = ${id}`);
    });
  await sumSettledSessions(context);
}
