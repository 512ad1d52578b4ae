import {
  addDays,
  flag,
  formatDay,
  idInput,
  leaveInput,
  localDay,
  noInput,
  optional,
  OUTCOME_NAMES,
  searchInput,
  id,
  startOfDay,
  startOfNextDay,
} from '@haazir/schema';
import { College } from '../../db/entities/college';
import { LeaveRequest } from '../../db/entities/leave-request';
import { Term } from '../../db/entities/term';
import { User } from '../../db/entities/user';
import { among, containing, execute, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { leaveInScope } from '../access/records';
import { leaveRoutesOf } from '../college/approval-rules';
import { studentsOf } from '../college/listed-students';
import { findTerm } from '../college/terms';
import type { ActorContext } from '../core/context';
import { requestListInput, requestOrder } from '../core/decision';
import { counted, DomainError, notFound } from '../core/domain-error';
import { findPage } from '../core/paging';
import { command, query } from '../core/use-case';
import { addSteps, waitingForActor } from './leave-steps';
import { refuseTooMany, withdraw } from './request';
import { withdrawNotices } from '../outbox/notify';
import { tellDeciders } from './leave-news';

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
    const college = colleges.find((each) => (collegeId ? each.id === collegeId : colleges.length === 1));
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
    const route = (await leaveRoutesOf(context, college.id)).find(({ kind }) => kind === asked.kind);
    const days = route?.applyWithinDays ?? null;
    const lastChance = days !== null && addDays(localDay(+asked.endTime - 1, college.timeZone), days);
    if (lastChance && lastChance < localDay(clock.now(), college.timeZone))
      throw new DomainError(
        'CONFLICT',
        `${OUTCOME_NAMES[asked.kind][1]} must be asked for ${days ? `within ${counted(days, 'day')} of` : 'by'} its last day, which was by ${formatDay(lastChance)}. Ask the office.`,
        { field: 'endTime' },
      );
    const leave = em.create(LeaveRequest, {
      ...asked,
      college,
      student,
      state: 'pending',
      createdAt: clock.now(),
    });
    await addSteps(context, leave, route?.steps ?? []);
    await tellDeciders(context, leave);
    return leave;
  },
});

export const withdrawLeave = command({
  needs: can.attend,
  input: idInput,
  async run(context, input) {
    await withdraw(context, sql`leave_request`, input.id);
    await withdrawNotices(context, 'leaveWaiting', input.id);
  },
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
  input: requestListInput.extend({
    ...searchInput.shape,
    studentId: optional(id()),
    atMyDesk: optional(flag('At my desk')),
  }),
  async run(context, { state, search, termId, studentId, atMyDesk, ...page }) {
    const like = search && { $ilike: containing(search) };
    const where = {
      $and: [
        leaveInScope(context),
        studentId ? { student: studentId } : {},
        atMyDesk ? { id: among(waitingForActor(context)) } : {},
        like ? { student: { $or: [{ name: like }, { rollNumber: like }] } } : {},
      ],
      ...(state && { state }),
      ...(termId && duringTerm(await findTerm(context, termId, 'termId'))),
    };
    return findPage(context.em, LeaveRequest, { where, orderBy: requestOrder(state) }, page);
  },
});

export async function findLeave(context: ActorContext, leaveId: string): Promise<LeaveRequest> {
  const leave = await context.em.findOne(LeaveRequest, { $and: [{ id: leaveId }, leaveInScope(context)] });
  if (!leave) throw notFound('Request');
  return leave;
}

export const readLeave = query({
  needs: can.viewLeave,
  input: idInput,
  run: (context, input) => findLeave(context, input.id),
});
