import { id, optional, pageInput, REQUEST_STATES, type RequestState } from '@haazir/schema';
import { z } from 'zod';
import type { ActorContext } from './context';

// What all kinds of request share.

export const requestListInput = pageInput.extend({
  state: optional(z.enum(REQUEST_STATES)),
  termId: optional(id()),
});

/** A queue is worked from its oldest. Any other list starts with the newest. */
export function requestOrder(state: RequestState | undefined) {
  return { createdAt: state === 'pending' ? 'asc' : 'desc' } as const;
}

/** The fields of any request that has just been decided. */
export function decisionOf({ actor, clock }: ActorContext, approve: boolean, answer: string | undefined) {
  return {
    state: approve ? 'approved' : 'rejected',
    answer: answer ?? null,
    decidedAt: clock.now(),
    decidedByName: actor.name,
  } as const;
}
