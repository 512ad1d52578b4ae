import { apiTokenInput, idInput, noInput } from '@haazir/schema';
import { AccessToken } from '../../db/entities/access-token';
import { among, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import type { ActorContext } from '../core/context';
import { DomainError, notFound } from '../core/domain-error';
import { command, query } from '../core/use-case';
import { requireFreshSecondStep } from './second-step';
import { isLive, issueToken, revokeToken } from './tokens';

const MAX_API_TOKENS = 20;

function findApiTokens({ em, actor, clock }: ActorContext): Promise<AccessToken[]> {
  const live = sql`select t.id from access_token t join user_account u on u.id = t.user_id
                   where u.id = ${actor.id} and ${isLive(clock.now())}`;
  return em.find(AccessToken, { kind: 'api', id: among(live) }, { orderBy: { createdAt: 'desc' } });
}

export const listApiTokens = query({
  needs: can.useOwnAccount,
  needsLogin: true,
  input: noInput,
  run: findApiTokens,
});

export const createApiToken = command({
  needs: can.useOwnAccount,
  needsLogin: true,
  input: apiTokenInput,
  async run(context, input) {
    await requireFreshSecondStep(context);
    if ((await findApiTokens(context)).length >= MAX_API_TOKENS) {
      throw new DomainError(
        'CONFLICT',
        `An account may have ${MAX_API_TOKENS} API tokens. Revoke one first.`,
      );
    }
    return issueToken(context, context.actor.id, input);
  },
});

export const revokeApiToken = command({
  needs: can.useOwnAccount,
  needsLogin: true,
  input: idInput,
  async run(context, { id }) {
    const token = await context.em.findOne(AccessToken, { id, kind: 'api', user: context.actor.id });
    if (!token) throw notFound('API token');
    await revokeToken(context, id);
    return token;
  },
});
