import type { Capability } from '../core/capability';
import type { Actor, ActorContext, Context } from '../core/context';

interface StandIn extends Pick<Actor, 'id' | 'name' | 'timeZone' | 'readOnly'> {
  collegeId: string;
  only?: Capability[];
}

/** An actor who is the college, and no person: a service token, or Haazir at work on the college's behalf. */
export function standInFor(standIn: StandIn): Actor {
  return {
    ...standIn,
    role: 'college_admin',
    confirmed: true,
    tokenId: standIn.id,
    tokenKind: 'api',
    overridesLockOf: null,
    secondFactorRequired: false,
    mustAddSecondFactor: false,
    heldDuties: [],
    duties: [],
  };
}

/** For work that no request asked for, which reads the whole college. */
export function onBehalfOf(
  context: Context,
  { id, timeZone }: { id: string; timeZone: string },
): ActorContext {
  const actor = standInFor({ id, collegeId: id, name: 'Haazir', timeZone, readOnly: true });
  return { ...context, actor, scope: 'college', duties: [] };
}
