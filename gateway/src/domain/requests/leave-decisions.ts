import {
  decisionInput,
  DESK_NAMES,
  formatSpan,
  id,
  idInput,
  leaveGrantInput,
  leaveShorteningInput,
  OUTCOME_NAMES,
} from '@haazir/schema';
import { LockMode } from '@mikro-orm/core';
import * as z from 'zod';
import { LeaveRequest } from '../../db/entities/leave-request';
import { User } from '../../db/entities/user';
import { can } from '../access/capabilities';
import { holds } from '../access/classes';
import { leaveInScope } from '../access/records';
import { lockCollegeForUpdate } from '../college/for-update';
import { audit } from '../core/audit';
import type { ActorContext } from '../core/context';
import { DomainError, notFound } from '../core/domain-error';
import { topics } from '../core/topics';
import { command, commandInSteps } from '../core/use-case';
import { findByRollNumbers } from '../enrollments/add';
import { changeFigures } from '../ledger/gate';
import { locksWithin, reachOfLeave } from '../ledger/lock';
import { addSteps, signStep, waysOf } from './leave-steps';
import { decide } from './request';
import { withdrawNotices } from '../outbox/notify';
import { tellDeciders, tellOfDecisions } from './leave-news';

const MOST_AT_ONCE = 200;

function describe(
  { kind, startTime, endTime }: Pick<LeaveRequest, 'kind' | 'startTime' | 'endTime'>,
  { actor }: ActorContext,
): string {
  return `${OUTCOME_NAMES[kind][1]}, ${formatSpan(startTime, endTime, actor.timeZone)}`;
}

async function lockLeaveForUpdate(context: ActorContext, leaveId: string) {
  const leave = await context.em.findOne(
    LeaveRequest,
    { $and: [{ id: leaveId }, leaveInScope(context)] },
    { lockMode: LockMode.PESSIMISTIC_WRITE, populate: false },
  );
  if (!leave) throw notFound('Request');
  await context.em.populate(leave, ['student', 'college']);
  const college = leave.college.id;
  // By name alone: a guest's entry belongs in this college's trail, and not in their own college's.
  return { leave, college, person: { id: leave.student.id, name: leave.student.name } };
}

/** For a student who is back early. Only the days that it no longer covers must pass the lock. */
export const shortenLeave = command({
  needs: can.enterLeave,
  input: leaveShorteningInput.extend(idInput.shape),
  async run(context, { id: leaveId, endTime, reason }) {
    const { leave, college, person } = await lockLeaveForUpdate(context, leaveId);
    if (leave.state !== 'approved')
      throw new DomainError('CONFLICT', 'Only approved leave can be shortened.');
    if (+endTime === +leave.endTime) return leave;
    if (endTime <= leave.startTime || endTime > leave.endTime) {
      const message = `The new end must be within the leave, ${formatSpan(leave.startTime, leave.endTime, leave.college.timeZone)}`;
      throw new DomainError('INVALID_INPUT', message, { field: 'endTime' });
    }
    const oldValue = describe(leave, context);
    return changeFigures(
      context,
      {
        what: `Shortened: ${oldValue}`,
        reaches: await reachOfLeave(context, college, [person.id], endTime),
        action: 'leave.shortened',
        person,
        oldValue,
        newValue: describe({ kind: leave.kind, startTime: leave.startTime, endTime }, context),
        reason,
        topics: [topics.person(person.id)],
      },
      () => Object.assign(leave, { endTime }),
    );
  },
});

/** A duty holder decides their own step. An admin's decision is the last at any step, and can change an earlier one. */
export const decideLeave = command({
  needs: can.decideLeave,
  input: decisionInput.extend(idInput.shape),
  async run(context, { id: leaveId, approve, answer, reason }) {
    const { leave, college, person } = await lockLeaveForUpdate(context, leaveId);
    const newValue = describe(leave, context);
    const way = (await waysOf(context, [leaveId])).get(leaveId);
    const overrules = holds(context.actor, can.overruleLeave);
    if (!overrules && !way?.isAtOwnDesk)
      throw new DomainError(
        'CONFLICT',
        way?.desk
          ? `This request is waiting for ${DESK_NAMES[way.desk]}, and is not yours to decide now.`
          : `This request has been ${leave.state}. Only an admin can change that.`,
      );
    if (way?.isAtOwnDesk) await signStep(context, way, answer);
    const reaches =
      approve === (leave.state === 'approved')
        ? []
        : await reachOfLeave(context, college, [person.id], leave.startTime);

    if (approve && !overrules && way) {
      const isLast = way.position === way.steps.length;
      // Only an admin can change a locked day, so that adds a step.
      const needsAdmin = isLast && (await locksWithin(context, reaches)).size > 0;
      if (needsAdmin) await addSteps(context, leave, ['admin']);
      if (needsAdmin || !isLast) {
        audit(context, 'leave.recommended', { person, newValue, reason: answer });
        context.events.publish(topics.person(person.id));
        await tellDeciders(context, leave);
        return leave;
      }
    }
    const was = leave.state;
    await changeFigures(context, { what: newValue, reaches, action: null, person, reason, topics: [] }, () =>
      decide(context, leave, approve, answer),
    );
    audit(context, approve ? 'leave.approved' : 'leave.rejected', {
      person,
      newValue,
      reason: reason ?? answer,
    });
    if (leave.state === was) return leave;
    for (const kind of ['leaveWaiting', 'requestDecided'] as const)
      await withdrawNotices(context, kind, leaveId);
    await tellOfDecisions(context, [leave]);
    return leave;
  },
});

/** Each is decided by itself, so one that is refused does not hold up the others. */
export const decideManyLeaves = commandInSteps({
  needs: can.decideLeave,
  heavy: true,
  input: decisionInput.extend({
    ids: z
      .array(id())
      .min(1, 'Choose at least one request')
      .max(MOST_AT_ONCE, `Choose at most ${MOST_AT_ONCE} requests`),
  }),
  async run(context, { ids, ...decision }) {
    const refusals: { id: string; message: string }[] = [];
    for (const leaveId of new Set(ids))
      await decideLeave(context, { id: leaveId, ...decision }).catch((error: unknown) => {
        if (!(error instanceof DomainError)) throw error;
        refusals.push({ id: leaveId, message: error.message });
      });
    return { decidedCount: new Set(ids).size - refusals.length, refusals };
  },
});

/** One leave for a whole team. Granting it again adds it only for those who lack it. */
export const grantLeave = command({
  needs: can.enterLeave,
  input: leaveGrantInput,
  async run(context, { rollNumbers, reason, details, ...span }) {
    const { em, clock } = context;
    const college = await lockCollegeForUpdate(context);
    const { students, notFound: unknown } = await findByRollNumbers(context, college.id, rollNumbers);
    const given = await em.find(LeaveRequest, { ...span, college, state: 'approved' });
    const covered = new Set(given.map(({ student }) => student.id));
    const lacking = students.filter(({ id }) => !covered.has(id));

    const reaches =
      lacking.length > 0
        ? await reachOfLeave(
            context,
            college.id,
            lacking.map(({ id }) => id),
            span.startTime,
          )
        : [];
    await changeFigures(
      context,
      { what: describe(span, context), reaches, action: null, reason, topics: [] },
      () => {
        const granted = lacking.map((person) => {
          const leave = em.create(LeaveRequest, {
            ...span,
            details,
            college,
            student: em.getReference(User, person.id),
            state: 'approved',
            createdAt: clock.now(),
          });
          decide(context, leave, true, undefined);
          audit(context, 'leave.approved', { person, newValue: describe(span, context), reason });
          return leave;
        });
        return tellOfDecisions(context, granted);
      },
    );
    return { grantedCount: lacking.length, notFound: unknown };
  },
});
