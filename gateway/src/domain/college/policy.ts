import {
  condonableProblems,
  idInput,
  localDay,
  lockInput,
  noInput,
  overridableInput,
  POLICY_LABELS,
  policyInput,
  reason,
  rulesIn,
  rulesInput,
  startOfNextDay,
} from '@haazir/schema';
import type { z } from 'zod';
import type { Class } from '../../db/entities/class';
import { College } from '../../db/entities/college';
import { Term } from '../../db/entities/term';
import { can } from '../access/capabilities';
import { audit } from '../core/audit';
import { type ActorContext, collegeOf } from '../core/context';
import { refuseInvalid } from '../core/domain-error';
import { command, query } from '../core/use-case';
import { changeFigures, type FigureChange } from '../ledger/gate';
import type { Reach } from '../ledger/lock';
import { currentAmong, lockTermForUpdate, lockTermsForUpdate, termsOf } from './terms';

export function isRotationRequired({ college }: Class): boolean {
  return college?.rotationRequired ?? false;
}

/** The college's switches, with the rules and lock of its current term. */
export async function policyOf(context: ActorContext) {
  const college = await context.em.findOneOrFail(College, collegeOf(context));
  const ruled = currentAmong(await termsOf(context, college.id), context.clock.now()) ?? college;
  const { id, rotationRequired, selfRegistration } = college;
  return { id, rotationRequired, selfRegistration, ...rulesIn(ruled), lockedThrough: ruled.lockedThrough };
}

export const readPolicy = query({ needs: can.viewCollege, input: noInput, run: policyOf });

/** What a call that names no term acts on: every open term or, while there is none, what the next will start with. */
async function lockOpenTermsForUpdate(context: ActorContext): Promise<(Term | College)[]> {
  const terms = await lockTermsForUpdate(context);
  return terms.length > 0 ? terms : [await context.em.findOneOrFail(College, collegeOf(context))];
}

function reachOf(ruled: Term | College, from: Date): Reach[] {
  return ruled instanceof Term ? [{ termId: ruled.id, from }] : [];
}

type Policy = z.output<typeof policyInput>;

/** Changes the settings that are given, and leaves the rest. `where` tells the audit trail whose they are. */
function assign(context: ActorContext, holder: Policy, given: Policy, where: string, why?: string): void {
  for (const name of policyInput
    .keyof()
    .options.filter((each) => given[each] !== undefined && given[each] !== holder[each])) {
    audit(context, 'policy.updated', {
      oldValue: `${POLICY_LABELS[name]}${where}: ${holder[name]}`,
      newValue: String(given[name]),
      reason: why,
    });
    Object.assign(holder, { [name]: given[name] });
  }
}

async function setRules(
  context: ActorContext,
  ruled: Term | College,
  rules: z.output<typeof rulesInput>,
  named: boolean,
  why?: string,
) {
  if (!rulesInput.keyof().options.some((rule) => rules[rule] !== undefined && rules[rule] !== ruled[rule]))
    return;
  const reaches = reachOf(ruled, new Date(0));
  await changeFigures(
    context,
    { what: 'Rules', purpose: 'change how it is counted', reaches, action: null, reason: why, topics: [] },
    () => {
      assign(context, ruled, rules, named ? ` of ${ruled.name}` : '', why);
      refuseInvalid(condonableProblems(ruled));
    },
  );
}

export const updatePolicy = command({
  needs: can.manageCollege,
  input: policyInput.extend({ reason }),
  async run(context, { reason: why, rotationRequired, selfRegistration, ...rules }) {
    const open = await lockOpenTermsForUpdate(context);
    assign(
      context,
      await context.em.findOneOrFail(College, collegeOf(context)),
      { rotationRequired, selfRegistration },
      '',
      why,
    );
    for (const ruled of open) await setRules(context, ruled, rules, open.length > 1, why);
    return policyOf(context);
  },
});

export const setTermRules = command({
  needs: can.manageCollege,
  input: rulesInput.extend(overridableInput.shape),
  async run(context, { id, reason: why, ...rules }) {
    const term = await lockTermForUpdate(context, id);
    await setRules(context, term, rules, true, why);
    return term;
  },
});

/** Locks through a past day, or with no day unlocks. */
async function moveLock(
  context: ActorContext,
  ruled: Term | College,
  { through: day, reason: why }: z.output<typeof lockInput>,
  named: boolean,
) {
  const through = day ?? null;
  if (through && through >= localDay(context.clock.now(), ruled.timeZone))
    refuseInvalid([{ field: 'through', message: 'Only a day that has passed can be locked' }]);
  const change: FigureChange = {
    what: 'Lock',
    purpose: 'move the lock back',
    reaches: reachOf(ruled, through ? startOfNextDay(through, ruled.timeZone) : new Date(0)),
    action: through === ruled.lockedThrough ? null : 'lock.moved',
    oldValue: ruled.lockedThrough,
    newValue: `${through ?? 'No lock'}${named ? `, in ${ruled.name}` : ''}`,
    reason: why,
    topics: [],
  };
  await changeFigures(context, change, () => Object.assign(ruled, { lockedThrough: through }));
}

/** For a list that is being published. It never moves the lock back. */
export async function lockThrough(context: ActorContext, termId: string, through: string): Promise<void> {
  const term = await lockTermForUpdate(context, termId, 'termId');
  if (!term.closedAt && (term.lockedThrough ?? '') < through)
    await moveLock(context, term, { through }, true);
}

export const setLock = command({
  needs: can.lockAttendance,
  input: lockInput,
  async run(context, input) {
    const open = await lockOpenTermsForUpdate(context);
    for (const ruled of open) await moveLock(context, ruled, input, open.length > 1);
    return policyOf(context);
  },
});

export const setTermLock = command({
  needs: can.lockAttendance,
  input: lockInput.extend(idInput.shape),
  async run(context, { id, ...input }) {
    const term = await lockTermForUpdate(context, id);
    await moveLock(context, term, input, true);
    return term;
  },
});
