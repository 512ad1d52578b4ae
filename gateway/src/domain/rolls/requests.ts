import { decisionInput, idInput, idsInput, type MarkStatus } from '@haazir/schema';
import { RollCall } from '../../db/entities/roll-call';
import { among, execute, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { classIdsInScope, lockClassForUpdate, refuseOwnRequest } from '../access/classes';
import { audit } from '../core/audit';
import type { ActorContext } from '../core/context';
import { decisionOf, requestListInput, requestOrder } from '../core/decision';
import { DomainError, notFound } from '../core/domain-error';
import { findPage } from '../core/paging';
import { topics } from '../core/topics';
import { command, query } from '../core/use-case';
import type { CalledMark } from './called-marks';
import { placeRoll } from './placing';
import { recordRoll } from './record';

// A roll that arrives for a day that has been locked, or is too old to change, is not refused. It is kept whole, as a request.

export async function holdForApproval(context: ActorContext, roll: RollCall, marks: CalledMark[]) {
  roll.state = 'pending';
  await context.em.flush();
  await execute(
    context.em,
    sql`insert into requested_mark (roll_call_id, student_id, status, touched)
        select ${roll.id}, * from json_to_recordset(${JSON.stringify(marks)}) as called ("studentId" uuid, status text, touched boolean)`,
  );
  context.events.publish(topics.roster(roll.class.id));
}

function requestsInScope(context: ActorContext) {
  return sql`select id from roll_call where state is not null
    and (class_id in (${classIdsInScope(context)}) or called_by_id = ${context.actor.id})`;
}

export const listRollRequests = query({
  needs: can.viewAttendance,
  input: requestListInput.omit({ termId: true }),
  run: (context, { state, ...page }) =>
    findPage(
      context.em,
      RollCall,
      {
        where: { id: among(requestsInScope(context)), ...(state && { state }) },
        orderBy: requestOrder(state),
      },
      page,
    ),
});

/** Everyone whom these requests name, in roll order. The rest of each class is present. */
export const listRequestedMarks = query({
  needs: can.viewAttendance,
  input: idsInput,
  run: (context, { ids }) =>
    execute<{ rollId: string; name: string; rollNumber: string | null; status: MarkStatus }>(
      context.em,
      sql`select roll_call_id as "rollId", name, roll_number as "rollNumber", status
          from requested_mark join user_account u on u.id = student_id
          where touched and roll_call_id = any(${ids}) and roll_call_id in (${requestsInScope(context)}) order by roll_key, name`,
    ),
});

export const decideRollRequest = command({
  needs: can.approveChanges,
  input: decisionInput.extend(idInput.shape),
  async run(context, { id, approve, answer, reason }) {
    const { em, events } = context;
    const found = await em.findOne(RollCall, { $and: [{ id }, { id: among(requestsInScope(context)) }] });
    if (!found) throw notFound('Request');
    refuseOwnRequest(context, found.calledById);
    await lockClassForUpdate(context, found.class.id);
    const roll = await em.findOneOrFail(RollCall, id);
    if (roll.state === 'approved' && approve) return roll;
    if (roll.state === 'approved')
      throw new DomainError('CONFLICT', 'This roll has been recorded. Correct it in the register instead.');

    if (approve) {
      const marks = await execute<CalledMark>(
        em,
        sql`select student_id as "studentId", status, touched from requested_mark where roll_call_id = ${id}`,
      );
      await recordRoll(context, roll, await placeRoll(context, roll), marks, reason);
    } else audit(context, 'roll.rejected', { class: roll.class, reason: answer });
    events.publish(topics.roster(roll.class.id));
    return Object.assign(roll, decisionOf(context, approve, answer));
  },
});
