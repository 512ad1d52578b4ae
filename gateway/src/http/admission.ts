import type { FastifyReply, FastifyRequest } from 'fastify';

import type { Context, Services } from '../domain/core/context';
import { openContext } from '../domain/identity/tokens';
import type { Lanes } from '../scheduling/lanes';
import { nextTurn } from '../scheduling/next-turn';

/** What both transports are given. */
export interface Serving {
  services: Services;
  lanes: Lanes;
}

/** Finds out who is calling, and waits until they have room for one more request. It is theirs until the answer has left. */
export async function admitRequest(
  { services, lanes }: Serving,
  { ip, headers }: FastifyRequest,
  { raw: response }: FastifyReply,
  caller: { authorization?: string; seat?: unknown },
): Promise<Context> {
  const hasGone = () => response.destroyed;
  const context = Object.assign(await openContext(services, { ...caller, address: ip }), {
    lanes,
    hasGone,
    userAgent: headers['user-agent'],
  });
  if (!context.actor) return context;
  const leave = await lanes.requestsOf(context.actor.id).enter(hasGone);
  if (hasGone()) leave();
  else response.once('close', leave);
  return context;
}

/** For a request that only reads. Gives the way to say that its answer is ready. */
export async function admitRead({ actor, lanes, hasGone }: Context): Promise<(() => void) | undefined> {
  const leave = actor?.role === 'student' ? await lanes?.studentReads.enter(hasGone) : undefined;
  await nextTurn();
  return leave;
}
