import { DAY, id, idInput, idsInput, MINUTE, pageInput, REOPEN_MINUTES } from '@haazir/schema';
import { AttendanceSession } from '../../db/entities/attendance-session';
import { findBySql } from '../../db/find-by-sql';
import { among, anyOf, execute, executePrepared, Sql, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { classIdsInScope, findSession, isSessionInScope } from '../access/classes';
import { byId } from '../core/by-id';
import type { ActorContext, Context } from '../core/context';
import { notFound } from '../core/domain-error';
import { findPage } from '../core/paging';
import { topics } from '../core/topics';
import { query } from '../core/use-case';
import { isAttended, isHeld } from '../ledger/places';
import { isOpen } from '../ledger/session-timing';
import { isOnRoster } from '../ledger/spans';

function openAmong({ em, clock }: Context, classIds: string[], condition: Sql): Promise<AttendanceSession[]> {
  return findBySql(
    em,
    AttendanceSession,
    sql`select s.* from (select distinct unnest((select ${classIds}::uuid[])) as id) given,
        lateral (select * from attendance_session s where class_id = given.id and ${isOpen(clock.now())} offset 0) s
      where ${condition} order by start_time, created_at`,
  );
}

/** By start, which puts running sessions first and then the soonest. */
export function findOpenSessions(context: ActorContext, classIds: string[]): Promise<AttendanceSession[]> {
  return openAmong(context, classIds, sql`class_id in (${classIdsInScope(context)})`);
}

/** The same whoever is asking, so that a new code differs from all of theirs. */
export function findOpenSessionsOf(context: Context, classIds: string[]): Promise<AttendanceSession[]> {
  return openAmong(context, classIds, sql`true`);
}

export async function isAnySessionRunning({ em, clock }: Context): Promise<boolean> {
  const now = clock.now();
  const running = sql`select from attendance_session s where ${isOpen(now)} and s.start_time <= ${now} limit 1`;
  return (await execute<object>(em, running)).length > 0;
}

export const readSession = query({
  needs: can.viewAttendance,
  input: idInput,
  run: (context, input) => findSession(context, input.id),
});

export const listOpenSessions = query({
  needs: can.viewClass,
  input: idsInput,
  run: (context, { ids }) => findOpenSessions(context, ids),
});

/**
 * For each running session that was started on the spot, the one of its class that ended last, if that can still be
 * reopened: what the professor may have meant to carry on.
 */
export const readJustEnded = query({
  needs: can.viewAttendance,
  input: idsInput,
  async run(context, { ids }) {
    const now = context.clock.now();
    const pairs = await execute<{ id: string; endedId: string }>(
      context.em,
      sql`select distinct on (started.id) started.id, s.id as "endedId"
          from attendance_session started join attendance_session s on s.class_id = started.class_id and s.id <> started.id
          where started.id = any(${ids}) and started.class_id in (${classIdsInScope(context)})
            and started.ended_at is null and ${now} between started.start_time and started.end_time
            and started.start_time <= started.created_at + interval '1 minute'
            and started.created_at >= coalesce(s.ended_at, s.end_time)
            and ${isHeld(now)} and not ${isOpen(now)} and (not s.from_paper or exists (select from roll_call where session_id = s.id))
            and coalesce(s.ended_at, s.end_time) >= ${new Date(+now - REOPEN_MINUTES * MINUTE)}
          order by started.id, coalesce(s.ended_at, s.end_time) desc, s.start_time desc`,
    );
    const ended = byId(await context.em.find(AttendanceSession, { id: pairs.map(({ endedId }) => endedId) }));
    return new Map(pairs.map((pair) => [pair.id, ended.get(pair.endedId)]));
  },
});

/** Sessions of the last week that were opened for somebody, and ended with no mark made or waiting. */
export const listEmptySessions = query({
  needs: can.viewAttendance,
  input: idsInput,
  run(context, { ids }) {
    const now = context.clock.now();
    const empty = sql`
      select id from attendance_session s
      where ${isHeld(now)} and not ${isOpen(now)} and not from_paper and end_time > ${new Date(+now - 7 * DAY)}
        and class_id in (${classIdsInScope(context)})
        and exists (select from enrollment where class_id = s.class_id and status = 'approved')
        and class_id not in (select id from class where archived_at is not null and id = s.class_id)
        and not exists (select from mark where session_id = s.id)
        and not exists (select from held_scan where session_id = s.id)`;
    return context.em.find(
      AttendanceSession,
      { class: ids, id: among(empty) },
      { orderBy: { startTime: 'desc' } },
    );
  },
});

export const listSessions = query({
  needs: can.viewAttendance,
  input: pageInput.extend({ classId: id() }),
  run(context, { classId, ...page }) {
    const where = { $and: [{ class: classId }, { class: among(classIdsInScope(context)) }] };
    return findPage(context.em, AttendanceSession, { where, orderBy: { startTime: 'desc' } }, page);
  },
});

export const readSessionCounts = query({
  needs: can.viewAttendance,
  input: idsInput,
  run: async (context, { ids }) =>
    byId(
      await executePrepared<{ id: string; present: number; marks: number }>(
        context.em,
        sql`select s.id, counts.* from attendance_session s, lateral (
            select count(*)::int as marks, count(*) filter (where ${isAttended} and student_id not in
              (select student_id from enrollment e where class_id = s.class_id and status <> 'approved' and not ${isOnRoster(sql`s.start_time`)}))::int as present
            from mark m where session_id = s.id) counts
          where s.id = ${anyOf(ids)} and ${isSessionInScope(context)}`,
      ),
    ),
});

/** The topics on which staff hear that a session's marks, or who they count for, changed. */
export const followMarks = query({
  needs: can.viewAttendance,
  input: idInput,
  async run(context, input) {
    const hall = await executePrepared<{ id: string; classId: string }>(
      context.em,
      sql`select o.id, o.class_id as "classId" from attendance_session s join attendance_session o using (handle) where s.id = ${input.id} and ${isSessionInScope(context)}`,
    );
    if (hall.length === 0) throw notFound('Session');
    const ofSessions = hall.flatMap(({ id: sessionId, classId }) => [
      topics.marks(sessionId),
      topics.roster(classId),
      topics.class(classId),
    ]);
    // The end of a duty is announced to its holder, which has their rights checked again.
    return context.actor.duties.length > 0 ? [...ofSessions, topics.person(context.actor.id)] : ofSessions;
  },
});

/** Those of the actor's that have these ids, or share a QR with one that has. */
export const readWithHalls = query({
  needs: can.viewClass,
  input: idsInput,
  run: (context, { ids }) =>
    findBySql(
      context.em,
      AttendanceSession,
      sql`select * from attendance_session s where handle = any(array(select handle from attendance_session where id = ${anyOf(ids)})) and ${isSessionInScope(context)} order by class_id`,
    ),
});

/** Of these classes, those that the actor has a right to, and not only to a lecture that they cover. */
export const readOwnClassIds = query({
  needs: can.viewAttendance,
  input: idsInput,
  async run(context, { ids }) {
    const rows = await executePrepared<{ id: string }>(
      context.em,
      sql`select id from (${classIdsInScope(context)}) own (id) where id = ${anyOf(ids)}`,
    );
    return new Set(rows.map((row) => row.id));
  },
});
