import {
  condonableProblems,
  DEFAULT_RULES,
  indiaDay,
  lockInput,
  POLICY_LABELS,
  policyInput,
  reason,
  startOfNextIndiaDay,
} from '@haazir/schema';
import type { Class } from '../../db/entities/class';
import { College } from '../../db/entities/college';
import { execute, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { audit } from '../core/audit';
import { type ActorContext, collegeOf } from '../core/context';
import { refuseInvalid } from '../core/domain-error';
import { command } from '../core/use-case';
import { changeFigures, type FigureChange } from '../ledger/gate';

export function isRotationRequired({ college }: Class): boolean {
  return college?.rotationRequired ?? false;
}

/** Waits for changes that have passed the lock, and makes later ones wait. */
export async function lockCollegeForUpdate(context: ActorContext): Promise<College> {
  await execute(context.em, sql`select from college where id = ${collegeOf(context)} for no key update`);
  return context.em.findOneOrFail(College, collegeOf(context), { refresh: true });
}

/** Changes the rules that are given, and leaves the rest. */
export const updatePolicy = command({
  needs: can.manageCollege,
  input: policyInput.extend({ reason }),
  async run(context, input) {
    const college = await lockCollegeForUpdate(context);
    const changed = policyInput
      .keyof()
      .options.filter((rule) => input[rule] !== undefined && input[rule] !== college[rule]);
    const reaches = changed.some((rule) => rule in DEFAULT_RULES)
      ? [{ collegeId: college.id, from: new Date(0) }]
      : [];
    return changeFigures(
      context,
      {
        what: 'Rules',
        purpose: 'change how it is counted',
        reaches,
        action: null,
        reason: input.reason,
        topics: [],
      },
      () => {
        for (const rule of changed) {
          audit(context, 'policy.updated', {
            oldValue: `${POLICY_LABELS[rule]}: ${college[rule]}`,
            newValue: String(input[rule]),
            reason: input.reason,
          });
          Object.assign(college, { [rule]: input[rule] });
        }
        refuseInvalid(condonableProblems(college));
        return college;
      },
    );
  },
});

/** Locks through a past day, or with no day unlocks. */
export const setLock = command({
  needs: can.lockAttendance,
  input: lockInput,
  async run(context, { through = null, reason: given }) {
    const college = await lockCollegeForUpdate(context);
    const before = college.lockedThrough;
    if (through && through >= indiaDay(context.clock.now()))
      refuseInvalid([{ field: 'through', message: 'Only a day that has passed can be locked' }]);
    const change: FigureChange = {
      what: 'Lock',
      purpose: 'move the lock back',
      reaches: [{ collegeId: college.id, from: through ? startOfNextIndiaDay(through) : new Date(0) }],
      action: through === before ? null : 'lock.moved',
      oldValue: before,
      newValue: through ?? 'No lock',
      reason: given,
      topics: [],
    };
    return changeFigures(context, change, () => Object.assign(college, { lockedThrough: through }));
  },
});
