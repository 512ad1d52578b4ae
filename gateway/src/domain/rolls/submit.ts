import {
  idInput,
  lengthProblems,
  type MarkStatus,
  MINUTE,
  pastStartProblems,
  rollInput,
  START_GRACE_MINUTES,
} from '@haazir/schema';
import type * as z from 'zod';
import { Class } from '../../db/entities/class';
import { RollCall } from '../../db/entities/roll-call';
import { among, execute, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { archived, classIdsInScope, findClass } from '../access/classes';
import { coveredClassIds } from '../access/cover';
import { refuseOutsideOwnDays } from '../access/substitutes';
import type { ActorContext } from '../core/context';
import { DomainError, notFound, refuseInvalid } from '../core/domain-error';
import { command, query } from '../core/use-case';
import { isPastWindow } from '../ledger/change-window';
import { holdTerms, isLocked } from '../ledger/lock';
import { isOnRoster } from '../ledger/spans';
import { lockTaughtTogether } from '../timetable/for-update';
import type { CalledMark } from './called-marks';
import { placeRoll } from './placing';
import { earliestOf, recordRoll } from './record';
import { holdForApproval } from './requests';

type Roll = z.output<typeof rollInput>;

const LISTS = {
  absentStudentIds: 'absent',
  lateStudentIds: 'late',
  excusedStudentIds: 'excused',
  presentStudentIds: 'present',
} as const;

/** Someone who has left the class since the list was fetched is passed over. Someone who was never in it is a mistake. */
async function calledMarksOf({ em }: ActorContext, roll: Roll, startTime: Date): Promise<CalledMark[]> {
  const enrolled = await execute<{ id: string; onRoster: boolean }>(
    em,
    sql`select student_id as id, ${isOnRoster(startTime)} as "onRoster" from enrollment e where class_id = ${roll.classId}`,
  );
  const listed = roll.calledStudentIds && new Set(roll.calledStudentIds);
  const known = new Set(enrolled.map(({ id }) => id));
  const named = new Map<string, MarkStatus>();
  for (const [field, status] of Object.entries(LISTS) as [keyof typeof LISTS, MarkStatus][])
    for (const id of roll[field] ?? []) {
      if (!known.has(id) && !listed?.has(id))
        throw new DomainError('NOT_FOUND', 'One of these students is not in this class.', { field });
      if ((named.get(id) ?? status) !== status)
        refuseInvalid([{ field, message: `A student cannot be both ${named.get(id)} and ${status}` }]);
      named.set(id, status);
    }
  return enrolled
    .filter(({ onRoster }) => onRoster)
    .map(({ id }) => ({
      studentId: id,
      status: named.get(id) ?? (listed?.has(id) === false ? null : 'present'),
      touched: named.has(id),
      amends: roll.amends,
    }));
}

/** A phone's clock, even when corrected, may run a moment ahead. */
function timesOf({ startTime, endTime }: Roll, now: Date) {
  const ahead = +startTime - +now;
  const times = {
    startTime: ahead > 0 && ahead <= START_GRACE_MINUTES * MINUTE ? now : startTime,
    endTime,
  };
  refuseInvalid([...pastStartProblems(times, now), ...lengthProblems({ startTime, endTime })]);
  return times;
}

/** Records a roll once for its key, however often it is sent. One that comes too late waits for approval. */
export const submitRoll = command({
  needs: can.takeAttendance,
  input: rollInput,
  async run(context, input) {
    const { em, actor, clock } = context;
    await lockTaughtTogether(context, sql`select ${input.classId}::uuid`);
    const earlier = await em.findOne(RollCall, input.key);
    if (earlier?.calledById === actor.id && earlier.class.id === input.classId) return earlier;

    const taught = await em.findOne(Class, {
      $and: [
        { id: input.classId },
        { id: among(sql`${classIdsInScope(context)} union ${coveredClassIds(context)}`) },
      ],
    });
    if (!taught) throw notFound('Class');
    if (earlier)
      throw new DomainError('ALREADY_EXISTS', 'This key was used for another roll.', { field: 'key' });
    if (taught.archivedAt) throw archived(taught);
    const called = { class: taught, lectureId: input.lectureId, ...timesOf(input, clock.now()) };
    const place = await placeRoll(context, called);
    if (place.lecture?.cover?.id !== actor.id)
      await refuseOutsideOwnDays(context, { ...called, class: await findClass(context, taught.id) });

    const marks = await calledMarksOf(context, input, place.startTime);
    const [term] = await holdTerms(context, taught.term ? [taught.term.id] : []);
    const roll = em.create(RollCall, {
      ...called,
      id: input.key,
      periods: input.periods ?? 1,
      calledById: actor.id,
      calledByName: actor.name,
      createdAt: clock.now(),
    });
    const from = earliestOf(place);
    if (isLocked(term ?? null, from) || isPastWindow(context, taught, from))
      await holdForApproval(context, roll, marks);
    else await recordRoll(context, roll, place, marks);
    return roll;
  },
});

/** What became of a roll that the actor sent. */
export const readOwnRoll = query({
  needs: can.takeAttendance,
  input: idInput,
  async run({ em, actor }, { id }) {
    const roll = await em.findOne(RollCall, { id, calledById: actor.id });
    if (!roll) throw notFound('Roll');
    return roll;
  },
});
