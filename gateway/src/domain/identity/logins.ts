import { idInput, noInput, optional, passwordChangeInput, secondFactorInput } from '@haazir/schema';
import { User } from '../../db/entities/user';
import { execute, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { notFound } from '../core/domain-error';
import { command, commandInSteps, query } from '../core/use-case';
import { requireOwnPassword } from './own-account';
import { hasSecondFactor, passSecondStep } from './second-step';
import { isLive, revokeOtherLogins, revokeToken } from './tokens';

const OWN = { needs: can.useOwnAccount, whileWaiting: true, needsLogin: true } as const;

export const listLogins = query({
  ...OWN,
  input: noInput,
  run: ({ em, actor, clock }) =>
    execute<{ id: string; device: string | null; createdAt: Date; lastUsedAt: Date; isCurrent: boolean }>(
      em,
      sql`select t.id, t.name as device, t.created_at as "createdAt", last_used_at as "lastUsedAt", t.id = ${actor.tokenId} as "isCurrent"
          from access_token t join user_account u on u.id = t.user_id
          where u.id = ${actor.id} and kind = 'login' and ${isLive(clock.now())} order by 5 desc, 4 desc, 1 limit 100`,
    ),
});

export const endLogin = command({
  ...OWN,
  input: idInput,
  async run(context, { id }) {
    const own = sql`select from access_token where id = ${id} and user_id = ${context.actor.id} and kind = 'login'`;
    if ((await execute<object>(context.em, own)).length === 0) throw notFound('Login');
    await revokeToken(context, id);
  },
});

export const logOutOthers = command({ ...OWN, input: noInput, run: revokeOtherLogins });

/** Proves again who holds this login: by the second factor if there is one, and otherwise by the password. */
export const verifyLogin = commandInSteps({
  ...OWN,
  input: secondFactorInput.extend({ currentPassword: optional(passwordChangeInput.shape.currentPassword) }),
  async run(context, { currentPassword = '', ...proof }) {
    const { em, actor, clock } = context;
    if (await hasSecondFactor(context, actor.id)) await passSecondStep(context, actor.id, proof);
    else await requireOwnPassword(context, await em.findOneOrFail(User, actor.id), currentPassword);
    await execute(em, sql`update access_token set verified_at = ${clock.now()} where id = ${actor.tokenId}`);
  },
});
