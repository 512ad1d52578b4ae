import { randomInt } from 'node:crypto';
import {
  id,
  indiaDay,
  type MarkMethod,
  type MarkStatus,
  type Outcome,
  pageInput,
  timestamp,
} from '@haazir/schema';
import * as z from 'zod';
import { User } from '../../db/entities/user';
import { among, execute, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { classIdsInScope, findSession } from '../access/classes';
import { byId } from '../core/by-id';
import type { ActorContext } from '../core/context';
import { slicePage } from '../core/paging';
import { query } from '../core/use-case';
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
  mark: Mark | null;
  outcome: Outcome | null;
}

async function rosterOf(context: ActorContext, sessionId: string): Promise<RollEntry[]> {
  const session = await findSession(context, sessionId);
  const approved = sql`select student_id from enrollment e where class_id = ${session.class.id} and ${isOnRoster(session.startTime)}`;
  const students = await context.em.find(User, { id: among(approved) }, { orderBy: ROLL_ORDER });
  // Only a browser's own random id tells devices apart. A whole hall may share one network address.
  const marks = byId(
    await execute<Mark & { id: string }>(
      context.em,
      sql`select student_id as id, status, method, marked_at as "markedAt", ${isAttended} as attended,
                 device is not null and count(*) over (partition by device) > 1 as "sharedDevice"
          from mark m where session_id = ${sessionId}`,
    ),
  );
  const day = indiaDay(session.startTime);
  const ofDay = places(sql`e.class_id = ${session.class.id}`, { from: day, to: day }, context.clock.now());
  const outcomes = byId(
    await execute<{ id: string; outcome: Outcome }>(
      context.em,
      sql`select student_id as id, outcome from ${ofDay} place where session_id = ${sessionId}`,
    ),
  );
  return students.map((student) => ({
    student,
    mark: marks.get(student.id) ?? null,
    outcome: outcomes.get(student.id)?.outcome ?? null,
  }));
}

/** Everyone who is in the session's class, or was on its day, in roll order, with their mark if they have one. */
export const readRoster = query({
  needs: can.viewAttendance,
  input: pageInput.extend({ sessionId: id() }),
  run: async (context, { sessionId, ...page }) => slicePage(await rosterOf(context, sessionId), page),
});

/** Five of those marked present, drawn afresh each time: anyone who shared a device first, and the rest by chance. */
export const drawSpotCheck = query({
  needs: can.viewAttendance,
  input: z.object({ sessionId: id() }),
  run: async (context, { sessionId }) =>
    (await rosterOf(context, sessionId))
      .filter(({ mark }) => mark?.attended)
      .map((entry) => ({ entry, flagged: Number(entry.mark?.sharedDevice), lot: randomInt(2 ** 32) }))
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
