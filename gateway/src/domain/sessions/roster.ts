import {
  type Doubt,
  id,
  localDay,
  type MarkMethod,
  type MarkStatus,
  type Outcome,
  pageInput,
  timestamp,
  zoneOf,
} from '@haazir/schema';
import { randomInt } from 'node:crypto';
import * as z from 'zod';
import { AttendanceSession } from '../../db/entities/attendance-session';
import { Enrollment } from '../../db/entities/enrollment';
import { User } from '../../db/entities/user';
import { among, anyOf, execute, executePrepared, Sql, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { classIdsInScope, findSession } from '../access/classes';
import { byId } from '../core/by-id';
import type { ActorContext } from '../core/context';
import { findPageBySql, Page, PageRequest } from '../core/paging';
import { query } from '../core/use-case';
import { doubtOf } from '../ledger/browsers';
import { isAttended, places } from '../ledger/places';
import { isOnRoster } from '../ledger/spans';
import { ROLL_ORDER } from '../people/roll-number';

const SPOT_CHECK_SIZE = 5;

interface Mark {
  status: MarkStatus;
  method: MarkMethod;
  markedAt: Date;
  attended: boolean;
  sharedDevice: boolean;
}

interface RollEntry {
  student: User;
  enrollment: Enrollment;
  mark: Mark | null;
  outcome: Outcome | null;
  doubt: Doubt | null;
  isHeld: boolean;
}

/** Only a browser's own random id tells devices apart. A whole hall may share one network address. */
function marksOf(sessionId: string): Sql {
  return sql`(select student_id as id, status, method, marked_at as "markedAt", ${isAttended} as attended,
      device is not null and count(*) over (partition by device) > 1 as "sharedDevice"
    from mark m where session_id = ${sessionId})`;
}

/** Scans that wait for the professor's tap. */
function heldIn(sessionId: string): Sql {
  return sql`select student_id as id, doubt from correction_request where session_id = ${sessionId} and doubt is not null and state = 'pending'`;
}

/** The session's lines, in roll order: a page of them, or those of some students. */
async function rosterOf(
  context: ActorContext,
  session: AttendanceSession,
  page: PageRequest = {},
  only?: string[],
): Promise<Page<RollEntry>> {
  const { em, clock } = context;
  const inClass = sql`e.class_id = ${session.class.id}`;
  const listed = await findPageBySql(
    em,
    Enrollment,
    sql`select e.* from enrollment e, lateral (select * from user_account where id = e.student_id offset 0) u
      where ${inClass} and ${isOnRoster(session.startTime)} ${only ? sql`and e.student_id = any(${only})` : sql``} order by roll_key, name, email`,
    page,
  );
  const studentIds = listed.items.map(({ student }) => student.id);
  const day = localDay(session.startTime, zoneOf(session.class.term));
  const ofDay = places(
    sql`${inClass} and e.student_id = any(${studentIds})`,
    { from: day, to: day },
    clock.now(),
  );
  const [marks, outcomes, doubts] = await Promise.all([
    executePrepared<Mark & { id: string }>(
      em,
      sql`select * from ${marksOf(session.id)} m where id = ${anyOf(studentIds)}`,
    ).then(byId),
    execute<{ id: string; outcome: Outcome }>(
      em,
      sql`select student_id as id, outcome from ${ofDay} place where session_id = ${session.id}`,
    ).then(byId),
    executePrepared<{ id: string; doubt: Doubt | null; isHeld: boolean }>(
      em,
      sql`select m.student_id as id, ${doubtOf(sql`m.student_id`, sql`m.device`, sql`${session.startTime}::timestamptz`)} as doubt, false as "isHeld"
          from mark m where session_id = ${session.id} and m.student_id = ${anyOf(studentIds)} and method <> 'hand'
          union all select *, true from (${heldIn(session.id)}) held`,
    ).then(byId),
  ]);
  const items = listed.items.map((enrollment) => ({
    enrollment,
    student: enrollment.student,
    mark: marks.get(enrollment.student.id) ?? null,
    outcome: outcomes.get(enrollment.student.id)?.outcome ?? null,
    doubt: doubts.get(enrollment.student.id)?.doubt ?? null,
    isHeld: doubts.get(enrollment.student.id)?.isHeld ?? false,
  }));
  return { ...listed, items };
}

/** Everyone who is in the session's class, or was on its day, in roll order, with their mark if they have one. */
export const readRoster = query({
  needs: can.viewAttendance,
  heavy: true,
  input: pageInput.extend({ sessionId: id() }),
  run: async (context, { sessionId, ...page }) =>
    rosterOf(context, await findSession(context, sessionId), page),
});

/** For each marked student, a text that changes when their mark does. */
export type MarkVersions = Map<string, string>;

/** The lines whose marks differ from those that are known, or all of them if none are. */
export const readRosterChanges = query({
  needs: can.viewAttendance,
  input: z.object({ sessionId: id(), known: z.custom<MarkVersions>().optional() }),
  async run(context, { sessionId, known }) {
    const session = await findSession(context, sessionId);
    const rows = await executePrepared<{ id: string; version: string }>(
      context.em,
      sql`select id, concat_ws(' ', status, method, "markedAt", "sharedDevice") as version from ${marksOf(sessionId)} m
          union all ${heldIn(sessionId)}`,
    );
    const marks: MarkVersions = new Map(rows.map((row) => [row.id, row.version]));
    const changed =
      known &&
      [...new Set([...marks.keys(), ...known.keys()])].filter((each) => marks.get(each) !== known.get(each));
    return {
      marks,
      entries: changed?.length === 0 ? [] : (await rosterOf(context, session, {}, changed)).items,
    };
  },
});

/** Five of those marked present, drawn afresh each time: anyone whose browser is shared or in doubt first, and the rest by chance. */
export const drawSpotCheck = query({
  needs: can.viewAttendance,
  heavy: true,
  input: z.object({ sessionId: id() }),
  run: async (context, { sessionId }) =>
    (await rosterOf(context, await findSession(context, sessionId))).items
      .filter(({ mark }) => mark?.attended)
      .map((entry) => ({
        entry,
        flagged: Number(entry.mark?.sharedDevice === true || entry.doubt !== null),
        lot: randomInt(2 ** 32),
      }))
      .sort((one, other) => other.flagged - one.flagged || one.lot - other.lot)
      .slice(0, SPOT_CHECK_SIZE)
      .map(({ entry }) => entry),
});

/** The class's students whose approved leave would cover a session that starts at this moment. */
export const listOnLeave = query({
  needs: can.viewAttendance,
  input: z.object({ classId: id(), at: timestamp('at') }),
  run(context, { classId, at }) {
    const away = sql`select e.student_id from enrollment e join class c on c.id = e.class_id
      join leave_request l on l.student_id = e.student_id and l.college_id = c.college_id and l.state = 'approved'
      where c.id = ${classId} and c.id in (${classIdsInScope(context)}) and e.status = 'approved' and l.start_time <= ${at} and ${at} < l.end_time`;
    return context.em.find(User, { id: among(away) }, { orderBy: ROLL_ORDER });
  },
});
