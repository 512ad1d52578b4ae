import { decisionInput, idInput } from '@haazir/schema';
import { ChangeRequest } from '../../db/entities/change-request';
import { among, execute, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { classIdsInScope, refuseOwnRequest } from '../access/classes';
import { audit } from '../core/audit';
import type { ActorContext } from '../core/context';
import { decisionOf, requestListInput, requestOrder } from '../core/decision';
import { DomainError, notFound } from '../core/domain-error';
import type { Unchecked } from '../core/input';
import { findPage } from '../core/paging';
import { topics } from '../core/topics';
import { command, query } from '../core/use-case';
import { replayOf } from './late-changes';

const inScope = (context: ActorContext) => ({
  $or: [{ class: among(classIdsInScope(context)) }, { askedBy: context.actor.id }],
});

export const listChangeRequests = query({
  needs: can.viewAttendance,
  input: requestListInput.omit({ termId: true }),
  run: (context, { state, ...page }) =>
    findPage(
      context.em,
      ChangeRequest,
      { where: { ...inScope(context), ...(state && { state }) }, orderBy: requestOrder(state) },
      page,
    ),
});

/** Makes the change as the professor who asked, whose rights are checked again. The lock still needs an admin's reason. */
async function makeChange(
  context: ActorContext,
  request: ChangeRequest,
  reason: string | undefined,
): Promise<void> {
  const { id, name, role, confirmed } = request.askedBy;
  const actor = { ...context.actor, id, name, role, confirmed, duties: [] };
  const input = {
    ...(JSON.parse(request.input) as Unchecked),
    reason: reason ?? (actor.overridesLockOf ? undefined : request.reason),
  };
  try {
    await replayOf(request.kind)({ ...context, actor, approved: true }, input);
  } catch (error) {
    if (!(error instanceof DomainError) || error.code === 'LOCKED') throw error;
    throw new DomainError('CONFLICT', `This change can no longer be made, so reject it. ${error.message}`);
  }
}

export const decideChangeRequest = command({
  needs: can.approveChanges,
  input: decisionInput.extend(idInput.shape),
  async run(context, { id, approve, answer, reason }) {
    const { em } = context;
    await execute(em, sql`select from change_request where id = ${id} for update`);
    const asked = await em.findOne(ChangeRequest, { id, ...inScope(context) });
    if (!asked) throw notFound('Request');
    refuseOwnRequest(context, asked.askedBy.id);
    if (asked.state === 'approved' && approve) return asked;
    if (asked.state === 'approved')
      throw new DomainError('CONFLICT', 'This change has been made. Correct it in the register instead.');
    if (approve) await makeChange(context, asked, reason);

    // Making the change has cleared what was read.
    const request = await em.findOneOrFail(ChangeRequest, id);
    audit(context, approve ? 'change.approved' : 'change.rejected', {
      class: request.class,
      person: request.askedBy,
      newValue: request.summary,
      reason: answer ?? request.reason ?? undefined,
    });
    context.events.publish(topics.roster(request.class.id));
    return Object.assign(request, decisionOf(context, approve, answer));
  },
});
