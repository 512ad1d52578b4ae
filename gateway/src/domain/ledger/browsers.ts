import { DAY, DEFAULT_ZONE, MINUTE } from '@haazir/schema';
import { execute, type Sql, sql } from '../../db/sql';
import type { Context } from '../core/context';
import { inTransaction } from '../core/use-case';
import { isAttended } from './places';

// A browser is known only by the random id that it keeps. It is a student's usual one once it has marked them on two days.
// Housekeeping learns this from sessions that are over, so a check-in writes nothing more than its mark.

const REMEMBERED = 180 * DAY;
/** A claim can still bring a mark for this long. */
const SETTLED = 16 * MINUTE;
/** A browser that marks more in one session is a room's computer, and says nothing of any two of them. */
const MOST_SHARERS = 5;

const dayOf = (instant: Sql) => sql`(${instant} at time zone ${DEFAULT_ZONE})::date`;

/** Selects `owner`, whose usual browser it became before it was this student's. */
function earlierOwners(studentId: Sql, device: Sql, at: Sql): Sql {
  return sql`select student_id as owner from student_browser theirs where theirs.device = ${device} and student_id <> ${studentId}
    and usual_since < least(${at}, (select usual_since from student_browser own where own.student_id = ${studentId} and own.device = ${device}))`;
}

/**
 * Why a scan at this moment is in doubt, or null. Someone with no history is unfamiliar to nobody: history is a usual
 * browser, or new ones on three days, as private windows give. A professor who lets a held mark through vouches for its browser.
 */
export function doubtOf(studentId: Sql, device: Sql, at: Sql): Sql {
  const own = sql`from student_browser own where own.student_id = ${studentId} and first_seen < ${at}`;
  return sql`case
    when exists (${earlierOwners(studentId, device, at)}) then 'someoneElses'
    when exists (select ${own} and own.device = ${device} and usual_since < ${at}) then null
    when exists (select from correction_request held where held.student_id = ${studentId} and held.device = ${device} and state = 'approved'
      and not exists (select from mark where session_id = held.session_id and student_id = held.student_id and method <> 'hand')) then null
    when (select bool_or(usual_since < ${at}) or count(distinct ${dayOf(sql`first_seen`)}) >= 3 ${own}) then 'unfamiliar' end`;
}

async function noteSession({ em }: Context, id: string, at: Date): Promise<void> {
  const claimed = await execute<object>(
    em,
    sql`insert into browsers_noted select id from attendance_session where id = ${id} for key share on conflict do nothing returning session_id`,
  );
  if (claimed.length === 0) return;
  await execute(
    em,
    sql`with scan as (
          select student_id, device, count(*) over (partition by device) as sharers from (
            select student_id, device from mark where session_id = ${id} and device is not null
            union select student_id, device from correction_request where session_id = ${id} and device is not null) each)
        insert into browser_pair select distinct ${id}::uuid, least(student_id, other), greatest(student_id, other) from (
          select one.student_id, two.student_id as other from scan one join scan two using (device)
            where one.sharers between 2 and ${MOST_SHARERS} and one.student_id < two.student_id
          union all select student_id, owner from scan, lateral (${earlierOwners(sql`scan.student_id`, sql`scan.device`, sql`${at}::timestamptz`)}) owners
            where sharers <= ${MOST_SHARERS}) pairs`,
  );
  await execute(
    em,
    sql`insert into student_browser as known select student_id, device, ${at}, ${at} from mark m
        where session_id = ${id} and device is not null and ${isAttended} order by 1
        on conflict (student_id, device) do update set last_seen = greatest(known.last_seen, ${at}),
          usual_since = coalesce(known.usual_since, case when ${dayOf(sql`known.first_seen`)} <> ${dayOf(sql`excluded.last_seen`)} then excluded.last_seen end)`,
  );
}

/** Oldest session first. Any gateway may do so at any time. */
export async function noteBrowsers(context: Context, isStopping = () => false): Promise<void> {
  const { em, clock } = context;
  const oldest = new Date(+clock.now() - REMEMBERED);
  const sessions = await execute<{ id: string; at: Date }>(
    em,
    sql`select id, start_time as at from attendance_session s
        where start_time > ${oldest} and coalesce(ended_at, end_time) < ${new Date(+clock.now() - SETTLED)}
          and not exists (select from browsers_noted where session_id = s.id) order by start_time, id`,
  );
  for (const { id, at } of sessions) {
    if (isStopping()) return;
    await inTransaction(context, (inner) => noteSession(inner, id, at));
  }
  await execute(em, sql`delete from student_browser where last_seen < ${oldest}`);
}
