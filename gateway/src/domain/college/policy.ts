import {
  condonableProblems,
  type CountingRules,
  DEFAULT_RULES,
  indiaDay,
  lockInput,
  POLICY_LABELS,
  policyInput,
  reason,
} from '@haazir/schema';
import type { Class } from '../../db/entities/class';
import { College } from '../../db/entities/college';
import { execute, sql } from '../../db/sql';
import { lockedMessage } from '../ledger/lock';
import { audit } from '../core/audit';
import { type ActorContext, collegeOf } from '../core/context';
import { DomainError, refuseInvalid } from '../core/domain-error';
import { command } from '../core/use-case';

export function isRotationRequired({ college }: Class): boolean {
  return college?.rotationRequired ?? false;
}

export function rulesOf({ college }: Class): CountingRules {
  return college ?? DEFAULT_RULES;
}

/** Waits for changes that have passed the lock, and makes later ones wait. */
export async function takeUpCollege(context: ActorContext): Promise<College> {
  await execute(context.em, sql`select from college where id = ${collegeOf(context)} for no key update`);
  return context.em.findOneOrFail(College, collegeOf(context), { refresh: true });
}

function requireReason(lockedThrough: string, reason: string | undefined, purpose: string): void {
  if (!reason)
    throw new DomainError('LOCKED', `${lockedMessage(lockedThrough)} Give a reason to ${purpose}.`, {
      field: 'reason',
    });
}

/** Changes the rules that are given, and leaves the rest. */
export const updatePolicy = command({
  roles: ['college_admin'],
  input: policyInput.extend({ reason }),
  async run(context, input) {
    const college = await takeUpCollege(context);
    for (const rule of policyInput.keyof().options) {
      const value = input[rule];
      if (value === undefined || value === college[rule]) continue;
      if (rule in DEFAULT_RULES && college.lockedThrough)
        requireReason(college.lockedThrough, input.reason, 'change how it is counted');
      audit(context, 'policy.updated', {
        oldValue: `${POLICY_LABELS[rule]}: ${college[rule]}`,
        newValue: String(value),
        reason: input.reason,
      });
      Object.assign(college, { [rule]: value });
    }
    refuseInvalid(condonableProblems(college));
    return college;
  },
});

/** Locks through a past day, or with no day unlocks. */
export const setLock = command({
  roles: ['college_admin'],
  input: lockInput,
  async run(context, { through = null, reason: given }) {
    const college = await takeUpCollege(context);
    const before = college.lockedThrough;
    if (through && through >= indiaDay(context.clock.now()))
      refuseInvalid([{ field: 'through', message: 'Only a day that has passed can be locked' }]);
    if (before && (through ?? '') < before) requireReason(before, given, 'move the lock back');
    if (through !== before)
      audit(context, 'lock.moved', { oldValue: before, newValue: through ?? 'No lock', reason: given });
    return Object.assign(college, { lockedThrough: through });
  },
});
