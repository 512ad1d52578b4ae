import { type AuditAction, formatDateTime, zoneOf } from '@haazir/schema';
import type { EntityManager } from '@mikro-orm/postgresql';
import { AttendanceSession } from '../../db/entities/attendance-session';
import { Class } from '../../db/entities/class';
import { Enrollment } from '../../db/entities/enrollment';
import { execute, sql } from '../../db/sql';
import { audit, type AuditDetails } from '../core/audit';
import type { Context } from '../core/context';
import { DomainError } from '../core/domain-error';
import { topics } from '../core/topics';
import { refuseIfPastWindow } from './change-window';
import { lockedMessage, locksWithin, type Reach } from './lock';

export interface FigureChange extends AuditDetails {
  /** How the audit trail names it, should it override the lock. */
  what: string;
  reaches: Reach[];
  /** Its audit entry, which takes the details given here. Null when the write makes its own, row by row. */
  action: AuditAction | null;
  /** Who is to hear of it. */
  topics: string[];
  /** Of a change to the rules or to the lock itself: what its reason is for. Its own entry then stands for the override. */
  purpose?: string;
  /** Of a change to one session: when that starts. */
  sessionStart?: Date;
}

/** For each transaction that is inside the gate, the colleges whose lock it has overridden. One override covers nested changes. */
const inside = new WeakMap<EntityManager, Set<string>>();

async function passLock(context: Context, change: FigureChange, overridden: Set<string>): Promise<void> {
  const { what, reaches, reason, purpose, person } = change;
  for (const [collegeId, lockedThrough] of await locksWithin(context, reaches)) {
    if (overridden.has(collegeId)) continue;
    const locked = lockedMessage(lockedThrough);
    if (context.actor?.overridesLockOf !== collegeId)
      throw new DomainError(
        'LOCKED',
        `${locked} Only an admin of the class's college can change those days.`,
      );
    if (!reason)
      throw new DomainError('LOCKED', `${locked} Give a reason to ${purpose ?? 'override the lock'}.`, {
        field: 'reason',
      });
    overridden.add(collegeId);
    if (!purpose) audit(context, 'lock.overridden', { class: change.class, person, newValue: what, reason });
  }
}

/** Tells the database, where the tests' triggers refuse a write to figures that is made while the gate is shut. */
async function setGate({ em }: Context, state: 'open' | 'shut'): Promise<void> {
  await execute(em, sql`select set_config('haazir.gate', ${state}, true)`);
}

/**
 * The one way to make a write that can alter a figure. It refuses one that reaches a closed term, and one that reaches a
 * locked day unless an admin of that college gives a reason, and a professor's to a session that is too old. Then it audits and publishes it.
 */
export async function changeFigures<Result>(
  context: Context,
  change: FigureChange,
  write: () => Result | Promise<Result>,
): Promise<Result> {
  const { em, events } = context;
  const outer = inside.get(em);
  const overridden = outer ?? new Set();
  await passLock(context, change, overridden);
  if (change.class && change.sessionStart)
    refuseIfPastWindow(context, change.class, change.sessionStart, change.what);
  if (change.action) audit(context, change.action, change);

  if (!outer) await setGate(context, 'open');
  inside.set(em, overridden);
  const result = await write();
  await em.flush();
  if (!outer) {
    inside.delete(em);
    await setGate(context, 'shut');
  }

  // Enrolments may now count days that they did not count before.
  await passLock(
    context,
    { ...change, reaches: change.reaches.filter((reach) => 'enrollments' in reach) },
    overridden,
  );
  for (const topic of change.topics) events.publish(topic);
  return result;
}

/** The part of a change that follows from its being to one session. */
export function toSession(
  { class: taught, startTime, id }: Pick<AttendanceSession, 'class' | 'startTime'> & { id?: string },
  what: string,
) {
  return {
    what: `${what}, ${formatDateTime(startTime, zoneOf(taught.term))}`,
    reaches: [{ termId: taught.term?.id, from: startTime }],
    class: taught,
    sessionId: id,
    sessionStart: startTime,
    topics: [topics.class(taught.id)],
  };
}

/** Every figure of these classes. */
export function wholeClasses(classes: Pick<Class, 'id'>[]): Reach[] {
  return classes.length > 0 ? [{ enrollments: sql`e.class_id = any(${classes.map(({ id }) => id)})` }] : [];
}

/** The same for one student in one class. */
export function toEnrollment({ id, class: taught, student }: Enrollment) {
  return {
    reaches: [{ enrollments: sql`e.id = ${id}` }],
    class: taught,
    person: student,
    topics: [topics.roster(taught.id), topics.person(student.id)],
  };
}
