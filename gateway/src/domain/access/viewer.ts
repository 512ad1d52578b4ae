import { noInput } from '@haazir/schema';
import { College } from '../../db/entities/college';
import type { ActorContext } from '../core/context';
import { DomainError } from '../core/domain-error';
import { query } from '../core/use-case';
import { can } from './capabilities';
import { holds } from './classes';

export const CAPABILITY_NAMES = Object.keys(can) as (keyof typeof can)[];

async function isKeptFromCreating({ em, actor }: ActorContext): Promise<boolean> {
  if (!actor.collegeId || holds({ ...actor, duties: actor.heldDuties }, can.allotClasses)) return false;
  return (await em.findOneOrFail(College, actor.collegeId)).onlyOfficeCreatesClasses;
}

export async function refuseIfOnlyOfficeCreates(context: ActorContext): Promise<void> {
  if (await isKeptFromCreating(context))
    throw new DomainError(
      'FORBIDDEN',
      'In your college only the office creates classes. Ask it for this one.',
    );
}

/** What the actor may do somewhere, by role or by duty, for screens to offer. */
export const listOwnCapabilities = query({
  needs: can.useOwnAccount,
  whileWaiting: true,
  input: noInput,
  async run(context) {
    const { role, heldDuties: duties } = context.actor;
    const held = CAPABILITY_NAMES.filter((name) => holds({ role, duties }, can[name]));
    return held.includes('createClass') && (await isKeptFromCreating(context))
      ? held.filter((name) => name !== 'createClass')
      : held;
  },
});
