import { addDays, localDay, zoneOf } from '@haazir/schema';
import type { Class } from '../../db/entities/class';
import type { ActorContext, Context } from '../core/context';
import { counted, DomainError } from '../core/domain-error';

// A college may let professors change a session for only so many days. After that the head approves.

export function isPastWindow({ clock }: Context, { college, term }: Class, startTime: Date): boolean {
  const days = college?.changeWithinDays ?? null;
  return (
    days !== null && addDays(localDay(startTime, zoneOf(term)), days) < localDay(clock.now(), zoneOf(term))
  );
}

/** Thrown by the gate. `approvals/late-changes.ts` turns it into a request. */
export class ApprovalNeeded extends DomainError {
  constructor(
    readonly taught: Class,
    readonly what: string,
    readonly reaches: Date,
  ) {
    const days = taught.college?.changeWithinDays ?? 0;
    super(
      'APPROVAL_NEEDED',
      `Your college lets you change a session ${days === 0 ? 'on its own day' : `for ${counted(days, 'day')}`}.`,
    );
  }
}

/** It binds whoever acts as a teacher. */
export function refuseIfPastWindow(
  context: Context | ActorContext,
  taught: Class,
  startTime: Date,
  what: string,
): void {
  const isTeacher = 'scope' in context && context.scope === 'taught';
  if (isTeacher && !context.approved && isPastWindow(context, taught, startTime))
    throw new ApprovalNeeded(taught, what, startTime);
}
