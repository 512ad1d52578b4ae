import {
  decisionInput,
  formatSpan,
  idInput,
  leaveGrantInput,
  leaveInput,
  leaveShorteningInput,
  noInput,
  OUTCOME_NAMES,
  searchInput,
  startOfDay,
  startOfNextDay,
} from '@haazir/schema';
import { LockMode } from '@mikro-orm/core';
import { College } from '../../db/entities/college';
import { LeaveRequest } from '../../db/entities/leave-request';
import { Term } from '../../db/entities/term';
import { User } from '../../db/entities/user';
import { among, containing, execute, sql } from '../../db/sql';

import { can } from '../access/capabilities';
import { leaveInScope } from '../access/records';
import { lockCollegeForUpdate } from '../college/for-update';
import { studentsOf } from '../college/listed-students';
import { findTerm } from '../college/terms';
import { audit } from '../core/audit';
import type { ActorContext } from '../core/context';
import { DomainError, notFound } from '../core/domain-error';
import { findPage } from '../core/paging';
import { topics } from '../core/topics';
import { command, query } from '../core/use-case';
import { findByRollNumbers } from '../enrollments/add';
import { changeFigures } from '../ledger/gate';
import { reachOfLeave } from '../ledger/lock';
import { decide, refuseTooMany, requestListInput, requestOrder, withdraw } from './request';

function describe(
  { kind, startTime, endTime }: Pick<LeaveRequest, 'kind' | 'startTime' | 'endTime'>,
  { actor }: ActorContext,
): string {
  return `${OUTCOME_NAMES[kind][1]}, ${formatSpan(startTime, endTime, actor.timeZone)}`;
}

/** Leave is a college's to give, so a student may ask their own, or one where they attend a class. */
function collegesToAsk({ em, actor }: ActorContext): Promise<College[]> {
  const ids = sql`select college_id from user_account where id = ${actor.id}
    union select college_id from class c join enrollment e on e.class_id = c.id where student_id = ${actor.id} and status = 'approved'`;
  return em.find(College, { id: among(ids) }, { orderBy: { name: 'asc' } });
}

export const listLeaveColleges = query({ needs: can.attend, input: noInput, run: collegesToAsk });

export const requestLeave = command({
  needs: can.attend,
  input: leaveInput,
  async run(context, { collegeId = context.actor.collegeId, ...asked }) {
    const { em, actor, clock } = context;
    const colleges = await collegesToAsk(context);
    const college = colleges.find(({ id }) => (collegeId ? id === collegeId : colleges.length === 1));
    if (!college) {
      const message =
        colleges.length > 0
          ? 'Choose the college to ask.'
          : 'None of your classes belongs to a college. Ask your professor to excuse you.';
      throw new DomainError('NOT_FOUND', message, { field: 'collegeId' });
    }

    // Locking the student makes a double click one request. Asked again, it takes the new reason.
    const student = await em.findOneOrFail(User, actor.id);
    await execute(em, sql`select from user_account where id = ${actor.id} for no key update`);
    const pending = await em.find(LeaveRequest, { student, state: 'pending' });
    const twin = pending.find(
      (other) =>
        other.college === college &&
        other.kind === asked.kind &&
        +other.startTime === +asked.startTime &&
        +other.endTime === +asked.endTime,
    );
    if (twin) return Object.assign(twin, { details: asked.details });
    refuseTooMany(pending.length);
    return em.create(LeaveRequest, { ...asked, college, student, state: 'pending', createdAt: clock.now() });
  },
});

export const withdrawLeave = command({
  needs: can.attend,
  input: idInput,
  run: (context, { id }) => withdraw(context, sql`leave_request`, id),
});

/** Leave belongs to no term. A term's is that of its students which touches its days. */
function duringTerm(term: Term) {
  const end = term.lastDay ? startOfNextDay(term.lastDay, term.timeZone) : term.closedAt;
  return {
    student: among(sql`select id from ${studentsOf(term)} u`),
    ...(term.firstDay && { endTime: { $gt: startOfDay(term.firstDay, term.timeZone) } }),
    ...(end && { startTime: { $lt: end } }),
  };
}

export const listLeave = query({
  needs: can.viewLeave,
  input: requestListInput.extend(searchInput.shape),
  async run(context, { state, search, termId, ...page }) {
    const like = search && { $ilike: containing(search) };
    const where = {
      $and: [leaveInScope(context), like ? { student: { $or: [{ name: like }, { rollNumber: like }] } } : {}],
      ...(state && { state }),
      ...(termId && duringTerm(await findTerm(context, termId, 'termId'))),
    };
    return findPage(context.em, LeaveRequest, { where, orderBy: requestOrder(state) }, page);
  },
});

async function lockLeaveForUpdate(context: ActorContext, id: string) {
  const leave = await context.em.findOne(
    LeaveRequest,
    { id, ...leaveInScope(context) },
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
  needs: can.decideLeave,
  input: leaveShorteningInput.extend(idInput.shape),
  async run(context, { id, endTime, reason }) {
    const { leave, college, person } = await lockLeaveForUpdate(context, id);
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

/** A decision can be changed, so leave that was given by mistake can be taken back. */
export const decideLeave = command({
  needs: can.decideLeave,
  input: decisionInput.extend(idInput.shape),
  async run(context, { id, approve, answer, reason }) {
    const { leave, college, person } = await lockLeaveForUpdate(context, id);
    const reaches =
      approve === (leave.state === 'approved')
        ? []
        : await reachOfLeave(context, college, [person.id], leave.startTime);
    await changeFigures(
      context,
      { what: describe(leave, context), reaches, action: null, person, reason, topics: [] },
      () => decide(context, leave, approve, answer),
    );
    audit(context, approve ? 'leave.approved' : 'leave.rejected', {
      person,
      newValue: describe(leave, context),
      reason: reason ?? answer,
    });
    return leave;
  },
});

/** One leave for a whole team. Granting it again adds it only for those who lack it. */
export const grantLeave = command({
  needs: can.decideLeave,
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
        for (const person of lacking) {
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
        }
      },
    );
    return { grantedCount: lacking.length, notFound: unknown };
  },
});
