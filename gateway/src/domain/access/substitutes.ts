import { formatDay, idsInput, localDay } from '@haazir/schema';
import type { AttendanceSession } from '../../db/entities/attendance-session';
import type { Class } from '../../db/entities/class';
import { execute, sql } from '../../db/sql';
import { byId } from '../core/by-id';
import type { ActorContext } from '../core/context';
import { DomainError } from '../core/domain-error';
import { query } from '../core/use-case';
import { can } from './capabilities';
import { allows } from './classes';
import { isHeadOf } from './duties';

// A substitute is a co-teacher with a last day. They see the whole class, and change only their own days.

interface OwnDays {
  firstDay: string;
  lastDay: string;
  timeZone: string;
}

/** The actor's days, by class, in those of these classes where they are a substitute. */
async function findSubstituteDays(
  { em, actor }: ActorContext,
  classIds: string[],
): Promise<Map<string, OwnDays>> {
  return byId(
    await execute<OwnDays & { id: string }>(
      em,
      sql`select class_id as id, ${actor.timeZone}::text as "timeZone",
            to_char(first_day, 'YYYY-MM-DD') as "firstDay", to_char(last_day, 'YYYY-MM-DD') as "lastDay"
          from co_teacher where professor_id = ${actor.id} and class_id = any(${classIds}) and last_day is not null`,
    ),
  );
}

export const readSubstituteDays = query({
  needs: can.viewAttendance,
  input: idsInput,
  run: (context, { ids }) => findSubstituteDays(context, ids),
});

async function findOwnDays(context: ActorContext, taught: Class): Promise<OwnDays | undefined> {
  return allows(context, can.manageClass, taught) || isHeadOf(context, taught)
    ? undefined
    : (await findSubstituteDays(context, [taught.id])).get(taught.id);
}

export function mayChange(days: OwnDays | undefined, startTime: Date): boolean {
  return (
    !days ||
    (days.firstDay <= localDay(startTime, days.timeZone) &&
      localDay(startTime, days.timeZone) <= days.lastDay)
  );
}

export function mayDelete(
  days: OwnDays | undefined,
  actorId: string | undefined,
  { startTime, takenBy }: Pick<AttendanceSession, 'startTime' | 'takenBy'>,
): boolean {
  return !days || (mayChange(days, startTime) && takenBy?.id === actorId);
}

export function describeOwnDays({ firstDay, lastDay }: Omit<OwnDays, 'timeZone'>): string {
  return firstDay === lastDay ? formatDay(lastDay) : `${formatDay(firstDay)} to ${formatDay(lastDay)}`;
}

/** For a session as it is, or as it would become. */
export async function refuseOutsideOwnDays(
  context: ActorContext,
  session: Pick<AttendanceSession, 'class' | 'startTime'>,
): Promise<void> {
  const days = await findOwnDays(context, session.class);
  if (!days || mayChange(days, session.startTime)) return;
  throw new DomainError(
    'FORBIDDEN',
    `As a substitute you can change only sessions of your own days (${describeOwnDays(days)}). Ask ${session.class.professor.name}.`,
  );
}

export async function refuseOthersDeletion(context: ActorContext, session: AttendanceSession): Promise<void> {
  if (mayDelete(await findOwnDays(context, session.class), context.actor.id, session)) return;
  throw new DomainError(
    'FORBIDDEN',
    `As a substitute you can delete only sessions that you took on your own days. Ask ${session.class.professor.name}.`,
  );
}
