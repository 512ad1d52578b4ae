import { type Desk, idsInput } from '@haazir/schema';
import type { LeaveRequest } from '../../db/entities/leave-request';
import { execute, type Sql, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { holds } from '../access/classes';
import { coversStudent, isInForce } from '../access/duties';
import { isLeaveInScope } from '../access/records';
import { byId } from '../core/by-id';
import type { ActorContext, Context } from '../core/context';
import { query } from '../core/use-case';

// Where a request waits is worked out on reading, so that it follows duties as they begin and end.

/** Selects the holders of the duties `d` of this kind that are in force for the student of leave `l`. */
function seatsAt(desk: Sql, now: Date): Sql {
  return sql`select d.user_id from duty d join user_account u on u.id = l.student_id
    where d.college_id = l.college_id and d.kind = ${desk} and ${coversStudent} and ${isInForce(now)}`;
}

const hasNotDecided = sql`not exists (select from leave_step where leave_request_id = l.id and decided_by_id = d.user_id)`;

/**
 * Joins to leave `l` the `desk` and `position` at which it waits, as `waits`. A step that nobody can decide is passed
 * over. If that was the last, an adviser's goes to the head, and any other to an admin.
 */
function waitsAt(now: Date): Sql {
  const isFilled = (desk: Sql) => sql`exists (${seatsAt(desk, now)} and ${hasNotDecided})`;
  return sql`lateral (
    with remaining as (select position, desk from leave_step where leave_request_id = l.id
      and position > coalesce((select max(position) from leave_step where leave_request_id = l.id and decided_at is not null), 0))
    select desk, position from (
      select desk, position, position as turn from remaining step where desk = 'admin' or ${isFilled(sql`step.desk`)}
      union all select 'head', position, 100 from (select * from remaining order by position desc limit 1) step
        where desk = 'adviser' and ${isFilled(sql`'head'`)}
      union all select 'admin', coalesce(max(position), 0), 101 from remaining) desks
    order by turn limit 1) waits`;
}

/** Whether leave `l` waits for the actor, given `waits`. */
function isAtOwnDesk({ actor, clock }: ActorContext): Sql {
  return holds(actor, can.overruleLeave)
    ? sql`waits.desk = 'admin'`
    : sql`exists (${seatsAt(sql`waits.desk`, clock.now())} and d.id = any(${actor.duties.map(({ id }) => id)}::uuid[]) and ${hasNotDecided})`;
}

/** Selects the ids of the requests that wait for the actor. */
export function waitingForActor(context: ActorContext): Sql {
  return sql`select l.id from (select * from leave_request l where state = 'pending' and ${isLeaveInScope(context)} offset 0) l,
    ${waitsAt(context.clock.now())} where ${isAtOwnDesk(context)}`;
}

/** Selects the `id` of each person for whom a request waits, and whether that `isAdmin`. */
export function decidersOf(leaveId: string, now: Date): Sql {
  return sql`select distinct deciders.* from (select * from leave_request where id = ${leaveId} and state = 'pending') l, ${waitsAt(now)},
    lateral (select user_id, false from (${seatsAt(sql`waits.desk`, now)} and ${hasNotDecided}) seats
      union all select id, true from user_account where waits.desk = 'admin' and college_id = l.college_id and role = 'college_admin' and confirmed
    ) deciders (id, "isAdmin")`;
}

/** Whether the actor is the student of leave `l`, or is among those who decide it. */
export function isPartyTo(context: ActorContext): Sql {
  const { actor, clock } = context;
  const own = sql`and d.id = any(${actor.duties.map(({ id }) => id)}::uuid[])`;
  if (context.scope === 'own' || holds(actor, can.overruleLeave)) return isLeaveInScope(context);
  return sql`(${isLeaveInScope(context)} and (
    exists (select from leave_step step where leave_request_id = l.id
      and (decided_by_id = ${actor.id} or exists (${seatsAt(sql`step.desk`, clock.now())} ${own})))
    or (l.state = 'pending' and exists (select from ${waitsAt(clock.now())} where ${isAtOwnDesk(context)}))))`;
}

interface Step {
  desk: Desk;
  decidedByName: string | null;
  decidedAt: string | null;
  answer: string | null;
}

interface Way {
  id: string;
  /** Null once it has been decided. */
  desk: Desk | null;
  position: number;
  isAtOwnDesk: boolean;
  steps: Step[];
}

export async function waysOf(context: ActorContext, ids: string[]): Promise<Map<string, Way>> {
  return byId(
    await execute<Way>(
      context.em,
      sql`select l.id, case when state = 'pending' then waits.desk end as desk, waits.position,
            state = 'pending' and ${isAtOwnDesk(context)} as "isAtOwnDesk",
            (select coalesce(json_agg(json_build_object('desk', desk, 'decidedByName', decided_by_name, 'decidedAt', decided_at, 'answer', answer)
               order by position), '[]') from leave_step where leave_request_id = l.id) as steps
          from (select * from leave_request l where id = any(${ids}) and ${isLeaveInScope(context)} offset 0) l, ${waitsAt(context.clock.now())}`,
    ),
  );
}

export const readLeaveWays = query({
  needs: can.viewLeave,
  input: idsInput,
  run: (context, { ids }) => waysOf(context, ids),
});

export async function addSteps({ em }: Context, { id }: LeaveRequest, desks: Desk[]): Promise<void> {
  await em.flush();
  await execute(
    em,
    sql`insert into leave_step (leave_request_id, position, desk)
        select ${id}, n + coalesce((select max(position) from leave_step where leave_request_id = ${id}), 0), desk
        from unnest(${desks}::text[]) with ordinality given (desk, n)`,
  );
}

/** Notes the actor's decision at the step where it waited, under the desk that took it. */
export async function signStep(
  { em, actor, clock }: ActorContext,
  way: Way,
  answer: string | undefined,
): Promise<void> {
  await execute(
    em,
    sql`update leave_step set desk = ${way.desk}, decided_by_id = ${actor.id}, decided_by_name = ${actor.name},
          decided_at = ${clock.now()}, answer = ${answer ?? null}
        where leave_request_id = ${way.id} and position = ${way.position}`,
  );
}
