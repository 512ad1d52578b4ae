import { User } from '../../db/entities/user';
import { execute, sql } from '../../db/sql';
import type { ActorContext } from '../core/context';
import { releaseHeldScans } from './held-scans';
import { type Reach, reachOfLeave } from './lock';
import { isAttended } from './places';
import { termZone } from './spans';

/** Gives one student's enrolments, marks, scans and requests to another. */
export async function moveAttendance(context: ActorContext, from: User, to: User): Promise<void> {
  const { em } = context;
  const rank = sql`array['absent', 'excused', 'late', 'present']`;
  // Of two first counted days the earlier stays. One is not taken over if the kept account attended before it.
  await execute(
    em,
    sql`insert into enrollment as kept (id, created_at, class_id, student_id, status, approved_at, removed_at,
        first_counted_day, brought_until, brought_total, brought_attended, moved_at, spans, ended_by_leaving)
        select gen_random_uuid(), created_at, class_id, ${to.id}, status, approved_at, removed_at,
        first_counted_day, brought_until, brought_total, brought_attended, moved_at, spans, ended_by_leaving
        from enrollment where student_id = ${from.id}
        on conflict (class_id, student_id) do update
        set status = case when 'approved' in (kept.status, excluded.status) then 'approved' else 'removed' end,
          removed_at = case when 'approved' not in (kept.status, excluded.status) then excluded.removed_at end,
          spans = case when kept.status = 'approved' or not upper_inf(kept.spans) then kept.spans + excluded.spans else excluded.spans end,
          ended_by_leaving = excluded.ended_by_leaving and kept.status <> 'approved',
          moved_to_id = case when excluded.status <> 'approved' then kept.moved_to_id end,
          approved_at = least(kept.approved_at, excluded.approved_at),
        created_at = least(kept.created_at, excluded.created_at),
            first_counted_day = case when kept.first_counted_day is null and exists (
                select from mark m join attendance_session s on s.id = m.session_id
                where m.student_id = kept.student_id and s.class_id = kept.class_id and ${isAttended}
                  and s.start_time < excluded.first_counted_day::timestamp at time zone
                    (select ${termZone} from class c left join term t on t.id = c.term_id where c.id = excluded.class_id))
              then null else least(kept.first_counted_day, excluded.first_counted_day) end,
        brought_until = coalesce(kept.brought_until, excluded.brought_until),
        moved_at = coalesce(case when kept.brought_until is null then excluded.moved_at end, kept.moved_at, excluded.moved_at),
        brought_total = case when kept.brought_until is null then excluded.brought_total else kept.brought_total end,
        brought_attended = case when kept.brought_until is null then excluded.brought_attended else kept.brought_attended end where excluded.status = 'approved' or not upper_inf(excluded.spans)`,
  );
  await execute(
    em,
    sql`update enrollment e set moved_to_id = target.id from enrollment was, enrollment went, enrollment target
        where e.student_id = ${to.id} and e.status <> 'approved' and e.moved_to_id is null
          and was.student_id = ${from.id} and was.class_id = e.class_id and went.id = was.moved_to_id
          and target.student_id = ${to.id} and target.class_id = went.class_id`,
  );
  await execute(
    em,
    sql`update enrollment e set moved_to_id = nullif(target.moved_to_id, e.id) from enrollment target
        where e.student_id = ${to.id} and target.id = e.moved_to_id and target.moved_to_id is not null`,
  );
  await execute(
    em,
    sql`insert into mark as kept (session_id, student_id, status, method, marked_at, set_by_id, device)
        select session_id, ${to.id}, status, method, marked_at, set_by_id, device from mark where student_id = ${from.id}
        on conflict (session_id, student_id) do update
        set (status, method, marked_at, set_by_id) = (excluded.status, excluded.method, excluded.marked_at, excluded.set_by_id)
        where array_position(${rank}, excluded.status) > array_position(${rank}, kept.status)`,
  );
  await execute(
    em,
    sql`insert into held_scan (enrollment_id, session_id, method, scanned_at, device)
        select kept.id, h.session_id, h.method, h.scanned_at, h.device
        from held_scan h join enrollment e on e.id = h.enrollment_id and e.student_id = ${from.id}
        join enrollment kept on kept.class_id = e.class_id and kept.student_id = ${to.id}
        on conflict do nothing`,
  );
  await execute(em, sql`update follow_up set student_id = ${to.id} where student_id = ${from.id}`);
  await execute(
    em,
    sql`insert into advisee select duty_id, ${to.id} from advisee where student_id = ${from.id} on conflict do nothing`,
  );
  await execute(em, sql`update leave_request set student_id = ${to.id} where student_id = ${from.id}`);
  await execute(
    em,
    sql`update correction_request set student_id = ${to.id} where student_id = ${from.id}
      and session_id not in (select session_id from correction_request where student_id = ${to.id})`,
  );
  await execute(
    em,
    sql`update requested_mark set student_id = ${to.id} where student_id = ${from.id}
      and roll_call_id not in (select roll_call_id from requested_mark where student_id = ${to.id})`,
  );
  await execute(
    em,
    sql`update roll_disagreement set student_id = ${to.id} where student_id = ${from.id}
      and session_id not in (select session_id from roll_disagreement where student_id = ${to.id})`,
  );
  const approved = await execute<{ id: string }>(
    em,
    sql`select id from enrollment where student_id = ${to.id} and status = 'approved'`,
  );
  const ids = approved.map((enrollment) => enrollment.id);
  await releaseHeldScans(context, ids);
}

/** What that can alter: either student's figures in the first one's classes, and every day of the first one's leave. */
export async function reachOfMerge(context: ActorContext, from: User, to: User): Promise<Reach[]> {
  const { em } = context;
  const classes = await execute<{ id: string }>(
    em,
    sql`select class_id as id from enrollment e where student_id = ${from.id}
      and (status = 'approved' or removed_at is not null or exists (select from held_scan where enrollment_id = e.id))`,
  );
  const leave = await execute<{ collegeId: string; from: Date }>(
    em,
    sql`select college_id as "collegeId", min(start_time) as "from" from leave_request
      where student_id = ${from.id} and state = 'approved' group by 1 order by 1`,
  );
  const ofLeave: Reach[] = [];
  for (const { collegeId, from: start } of leave)
    ofLeave.push(...(await reachOfLeave(context, collegeId, [from.id, to.id], start)));
  return [
    {
      enrollments: sql`e.student_id in (${from.id}, ${to.id}) and e.class_id = any(${classes.map(({ id }) => id)})`,
    },
    ...ofLeave,
  ];
}
