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

// A substitute is a co-teacher with a last day. They see the whole class, and change only their own days.

interface Cover {
  firstDay: string;
  lastDay: string;
  timeZone: string;
}

/** The actor's days, by class, in those of these classes where they are a substitute. */
async function findCovers({ em, actor }: ActorContext, classIds: string[]): Promise<Map<string, Cover>> {
  return byId(
    await execute<Cover & { id: string }>(
      em,
      sql`select class_id as id, ${actor.timeZone}::text as "timeZone",
            to_char(first_day, 'YYYY-MM-DD') as "firstDay", to_char(last_day, 'YYYY-MM-DD') as "lastDay"
          from co_teacher where professor_id = ${actor.id} and class_id = any(${classIds}) and last_day is not null`,
    ),
  );
}

export const readCovers = query({
  needs: can.viewAttendance,
  input: idsInput,
  run: (context, { ids }) => findCovers(context, ids),
});

async function findCover(context: ActorContext, taught: Class): Promise<Cover | undefined> {
  return allows(context, can.manageClass, taught)
    ? undefined
    : (await findCovers(context, [taught.id])).get(taught.id);
}

export function mayChange(cover: Cover | undefined, startTime: Date): boolean {
  return (
    !cover ||
    (cover.firstDay <= localDay(startTime, cover.timeZone) &&
      localDay(startTime, cover.timeZone) <= cover.lastDay)
  );
}

export function mayDelete(
  cover: Cover | undefined,
  actorId: string | undefined,
  { startTime, takenBy }: Pick<AttendanceSession, 'startTime' | 'takenBy'>,
): boolean {
  return !cover || (mayChange(cover, startTime) && takenBy?.id === actorId);
}

export function describeCover({ firstDay, lastDay }: Omit<Cover, 'timeZone'>): string {
  return firstDay === lastDay ? formatDay(lastDay) : `${formatDay(firstDay)} to ${formatDay(lastDay)}`;
}

/** For a session as it is, or as it would become. */
export async function refuseOutsideCover(
  context: ActorContext,
  session: Pick<AttendanceSession, 'class' | 'startTime'>,
): Promise<void> {
  const cover = await findCover(context, session.class);
  if (!cover || mayChange(cover, session.startTime)) return;
  throw new DomainError(
    'FORBIDDEN',
    `As a substitute you can change only sessions of your own days (${describeCover(cover)}). Ask ${session.class.professor.name}.`,
  );
}

export async function refuseOthersDeletion(context: ActorContext, session: AttendanceSession): Promise<void> {
  if (mayDelete(await findCover(context, session.class), context.actor.id, session)) return;
  throw new DomainError(
    'FORBIDDEN',
    `As a substitute you can delete only sessions that you took on your own days. Ask ${session.class.professor.name}.`,
  );
}
